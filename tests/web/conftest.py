import pytest

from setup_solver.web import create_app


@pytest.fixture
def client(tmp_path):
    return create_app(tmp_path / "state").test_client()


@pytest.fixture
def ask(client):
    """The answer to a request, or the words of a refusal with the status given."""

    def post(route, sheet="", status=200, **fields):
        response = client.post(f"/api/{route}", json={"sheet": sheet, **fields})
        assert response.status_code == status, response.text
        if status == 200:
            return response.json if response.is_json else response.data
        return " ".join(each["text"] for each in response.json["problems"])

    return post
