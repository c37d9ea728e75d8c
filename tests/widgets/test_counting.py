"""Count it yourself, at the table."""

import json

import cribwidget as cw

DEAL = cw.Deal(pone="2S 4S 6D 8D QC KC", dealer="2H 4H 8H QH JD KS", starter="9D")


def at_the_show(role="dealer", **options):
    table = cw.practice(role=role, deals=[DEAL], seed=1, **options)
    table.discard("JD KS" if role == "dealer" else "QC KC")
    while table.view.phase == "play":
        table.play(table.view.legal[0])
    while table.phase != "show":
        table.advance()
    return table


def click(table, do, **more):
    step = table.state["counting"]["step"]
    table._receive(None, {"type": "drill", "step": step, "do": do, **more}, [])


def test_you_count_your_own_hand_and_crib_and_lose_nothing_by_a_miss():
    table, automatic = at_the_show(count_yourself=True), at_the_show()
    assert table.state["counting"] is None, "the opponent’s hand is counted for you"
    table.advance()
    assert table.state["counting"]["prompt"] == "Count your hand."
    assert "flush of four" not in json.dumps(table.state)
    before = table.scores[0]
    click(table, "call", kind="fifteen", cards=["2H", "4H", "9D"])
    click(table, "answer", given=[])
    assert "A missed flush" in table.state["counting"]["said"]["headline"]
    click(table, "next")
    assert (table.scores[0], table.state["counting"]) == (before + 6, None)
    table.advance()
    assert table.state["counting"]["prompt"] == "Count your crib."
    click(table, "next")
    for _ in range(2):
        automatic.advance()
        assert automatic.state["counting"] is None
    assert table.scores == automatic.scores


def test_house_nobs_for_a_thrown_jack_need_not_be_found():
    table = at_the_show(count_yourself=True, rules=cw.HOUSE)
    table.advance()
    click(table, "answer", given=["2H 4H 9D", "flush 2H 4H 8H QH"])
    counted = table.state["counting"]
    assert (counted["said"]["tone"], counted["working"]["tally"]["total"]) == ("right", 7)


def test_the_setting_takes_effect_in_the_middle_of_a_show():
    table = at_the_show()
    cw.settings(count_yourself=True)
    table.advance()
    assert table.state["counting"]
    before = table.scores
    cw.settings(count_yourself=False)
    assert (table.state["counting"], table.scores) == (None, before)
    table.advance()
    table.advance()
    assert table.state["scene"]["panel"]["title"] == "Your crib"
