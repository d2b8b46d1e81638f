"""The keyboard after a view has gone."""

import pytest

from tests.column_driver import set_role


@pytest.mark.parametrize("leave", ["view-weights", "view-close"])
def test_space_still_trains_after_a_choice_in_the_data_view(user, leave):
    user.load("iris")
    user.key("D")
    set_role(user, "sepal width", "feature")
    user.press(leave) if leave == "view-close" else user.window.commands.actions[leave].trigger()
    user.settle()
    assert user.window.focusWidget() is user.window.canvas
