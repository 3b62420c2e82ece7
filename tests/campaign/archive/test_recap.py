import html

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.chronicle.recaps import recap
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.profile import Configure
from powerpatch.files.markdown import as_text
from powerpatch.rules.combat.commands.pacing import SomethingElse
from powerpatch.rules.encounter import Encounter
from tests.campaign.files import LARGE, sql
from tests.fights import foe, someone

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@given(st.text("\\`*_[]()<>|#~&$@!-+=:;./1 \n\tawx", max_size=30))
@example("![x](x.png) <script>alert(1)</script> &amp; <a:b>")
@example("1. first\n# second")
@example("---")
def test_whatever_is_typed_is_shown_as_typed(text):
    if plain := html.escape(" ".join(text.split()), quote=False):
        assert MARKDOWN.render(f"- {as_text(text)}") == f"<ul>\n<li>{plain}</li>\n</ul>\n"
        assert MARKDOWN.render(f"# {as_text(text)}") == f"<h1>{plain}</h1>\n"


def test_a_recap_tells_what_stands_under_its_day_and_fight(campaign, cli):
    campaign.perform(Configure(name="*Stars*"))
    encounter = Encounter("<b>Heist</b>", (someone("[Ann](x)", speed=3), foe("Bo")))
    campaign.perform(StartFight(encounter=encounter), seed=1, asks_people=False)
    for text in ("waves", "trips"):
        campaign.perform(SomethingElse(text=text), asks_people=False)
    campaign.undo()
    sql(campaign.path, "UPDATE log SET at = '2025-03-07T12:00:00'")
    markdown = cli("campaign", "recap", "--campaign", campaign.path).out
    page = MARKDOWN.render(markdown)
    headings = "<h1>*Stars*</h1>\n<h2>Friday 7 March 2025</h2>\n<h3>&lt;b&gt;Heist&lt;/b&gt;</h3>\n"
    assert page.startswith(headings + "<ul>\n<li>") and page.count("<ul>") == 1
    assert "[Ann](x)" in page and "waves" in page
    assert "trips" not in page and "settings" not in page


def test_a_recap_can_start_at_a_day_show_the_dice_and_go_to_a_file(cli, path, tmp_path):
    sql(path, "UPDATE log SET at = '2025-03-07T12:00:00' WHERE id <= 4")
    recent = cli("campaign", "recap", "--since", "2025-03-08", "--json").json["markdown"]
    assert "Pier Nine" not in recent and "- *Turn 2." in recent
    assert "  - " not in recent and "done for this turn" not in recent
    cli("campaign", "recap", "--working", "--output", file := tmp_path / "recap.md")
    assert "\n  - Petrel, initiative: " in file.read_text("utf-8")
    assert "ends in .md" in cli("campaign", "recap", "--output", path).err


def test_a_long_recap_leaves_nothing_out(large):
    sql(large, "UPDATE log SET play = (SELECT play FROM log WHERE id = 2)")
    with Campaign(large) as campaign:
        assert "".join(recap(campaign)).count("\n- Added ") == LARGE


def test_an_empty_recap_says_so(campaign):
    assert "".join(recap(campaign)) == "# test\n\nNothing has happened yet.\n"
