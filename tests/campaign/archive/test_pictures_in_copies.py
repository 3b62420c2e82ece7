import shutil

import pytest

from powerpatch.campaign.archive import backups, library
from powerpatch.campaign.archive.exports import export_campaign
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.notes.commands import DeleteNote, SaveNote
from powerpatch.campaign.store.database import DamagedFile
from powerpatch.campaign.store.integrity import backup_folder
from powerpatch.files.pictures import clean_picture
from tests.campaign.files import sql
from tests.pictures import noise

MAP, FACE = (clean_picture(noise(seed), "It") for seed in (1, 2))


def hand_out(path, picture, title="Map"):
    with Campaign(path) as campaign, campaign.keeping(picture) as name:
        campaign.perform(SaveNote(title=title, image=name))


def pictures(path):
    return {data for (data,) in sql(path, "SELECT data FROM pictures")}


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def test_a_picture_is_kept_once_and_the_log_holds_only_its_name(path):
    [(before,)] = sql(path, "SELECT total(length(play || changes)) FROM log")
    hand_out(path, MAP), hand_out(path, MAP)
    [(after,)] = sql(path, "SELECT total(length(play || changes)) FROM log")
    assert sql(path, "SELECT data FROM pictures") == [(MAP,)] and after - before < 2000 < len(MAP)


def test_an_edit_logs_a_long_text_once(campaign):
    text = "".join(f"Line {number} of the plot.\n" for number in range(2000))
    campaign.perform(SaveNote(title="Plot", text=text))
    campaign.perform(SaveNote(note="Plot", text=f"{text}The end."))
    [(logged,)] = sql(campaign.path, "SELECT length(play || changes) FROM log WHERE id = 2")
    assert logged < len(text) * 1.1


def test_routine_backups_share_one_copy_of_each_picture(path):
    bare = backups.back_up(path, "automatic").path.stat().st_size
    hand_out(path, MAP), hand_out(path, FACE)
    for _ in range(4):
        backups.rotate(path)
    assert size_of(backup_folder(path)) < 5 * (bare + 10_000) + len(MAP + FACE)


@pytest.mark.parametrize("reason", ["automatic", "manual"])
def test_a_backup_brings_back_its_pictures_even_if_the_campaign_is_gone(path, reason):
    hand_out(path, MAP)
    backup = backups.back_up(path, reason).path
    hand_out(path, FACE, "Face")
    backups.restore(path, backup)
    assert pictures(path) == {MAP}
    before_restoring = backups.backups_of(path)[0].path
    path.unlink()
    assert pictures(backups.restore(path, before_restoring)) == {MAP, FACE}
    assert pictures(library.import_campaign(backup)) == {MAP}


def test_an_export_of_everything_or_a_manual_backup_is_whole_by_itself_even_for_undo(
    path, tmp_path
):
    hand_out(path, MAP)
    with Campaign(path) as campaign:
        campaign.perform(DeleteNote(note="Map"))
    export_campaign(path, tmp_path / "export", everything=True)
    for file in (tmp_path / "export", shutil.copy(backups.back_up(path).path, tmp_path / "manual")):
        assert pictures(library.import_campaign(file)) == {MAP}


def test_a_routine_backup_taken_from_its_pictures_says_so_and_they_can_be_added_again(
    path, cli, tmp_path
):
    hand_out(path, MAP)
    alone = shutil.copy(backups.back_up(path, "automatic").path, tmp_path / "alone.powerpatch")
    ran = cli("campaign", "import", alone, "--json")
    assert "lacks 1 of its pictures" in ran.err
    hand_out(imported := library.find_campaign(ran.json["file"]), MAP)
    assert (pictures(imported), library.describe(imported).warning) == ({MAP}, "")


def test_a_damaged_picture_spoils_no_backup_and_restoring_mends_it(path):
    hand_out(path, MAP)
    backups.rotate(path)
    sql(path, "UPDATE pictures SET data = x'00'")
    backups.restore(path, backups.back_up(path, "automatic").path)
    assert pictures(path) == {MAP}


def test_a_strangers_file_cannot_name_a_picture_after_a_path(path):
    sql(path, "INSERT INTO pictures VALUES ('../../x.png', NULL)")
    with pytest.raises(DamagedFile, match="list of pictures"):
        library.import_campaign(path)
