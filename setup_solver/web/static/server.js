// Requests to the workbench's server.

export class Refusal extends Error {
  constructor(...lines) {
    super(lines.join(" "));
    this.lines = lines;
  }
}

export class NoAnswer extends Refusal {
  constructor() {
    super("The workbench does not answer. Run “setup-solver serve” again, and leave this page open.");
  }
}

// Browsers finish a request after the page has closed only if it is small.
const LONGEST_KEPT_ALIVE = 20000;

export async function send(route, content = {}) {
  const body = JSON.stringify(content);
  const keepalive = route.endsWith("/keep") && body.length < LONGEST_KEPT_ALIVE;
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/${route}`, { method: "POST", headers, body, keepalive }).catch(() => {
    throw new NoAnswer();
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ problems: [{ text: `${response.statusText}.` }] }));
  throw new Refusal(...answer.problems.map((problem) => problem.text));
}

export const ask = async (route, content) => (await send(route, content)).json();
