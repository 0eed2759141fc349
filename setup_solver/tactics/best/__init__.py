"""The setups that do best under the model of the first turn."""
