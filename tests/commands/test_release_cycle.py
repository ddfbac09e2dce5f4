"""No order of commands publishes figures that were not accepted, or leaves a maintainer stuck."""

import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from analysis.base.storage import files_under
from tests.support.running import run, succeed, working_in
from tests.support.toy import (
    COMMITTED,
    POWYS,
    SEFTON,
    TRUE,
    WIGAN,
    census_folder,
    committed_files,
    figures_in,
    zip_contents,
)

COUNTS = {"true": TRUE, "revised": TRUE | {WIGAN: 444}, "edited": TRUE | {SEFTON: 303, POWYS: 555}}
versions = st.sampled_from(list(COUNTS))
# A whole folder, the one table alone, or no saved file.
saved = st.one_of(st.none(), st.tuples(versions, st.sampled_from(["", "/cars.csv"])))
places = st.sampled_from([[], ["--place", "Wigan"], ["--all-places"]])


def given(choice):
    return ["--offline", *(["--from", "".join(choice)] if choice else [])]


class Maintainer(RuleBasedStateMachine):
    def __init__(self, clone, colleagues):
        super().__init__()
        self.colleagues, self.stack = colleagues, ExitStack()
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        shutil.copytree(clone, folder, dirs_exist_ok=True)
        self.stack.enter_context(working_in(folder))
        self.accepted, self.waiting, self.committed = "true", None, committed_files()
        self.stored = {"true"}

    def worked(self, command, choice, where):
        """Offline, the one excuse is a colleague's edition whose counts this computer has never had."""
        done = run(command, *given(choice), *where)
        if done.status:
            assert not choice and self.accepted not in self.stored, done.messages
            assert "downloads are off" in done.messages
        self.stored |= {choice[0]} if choice else set()
        return done

    @rule(choice=saved, where=places)
    def analyse(self, choice, where):
        self.worked("analyse", choice, where)

    @rule(choice=saved, where=places)
    def build(self, choice, where):
        if (done := self.worked("build", choice, where)).status == 0:
            is_accepted = figures_in(files_under(Path("_site"))) <= COUNTS[self.accepted].items()
            assert is_accepted or "not yet accepted" in done.messages

    @rule(version=versions, only=st.sampled_from(["", "/cars.csv"]))
    def refresh(self, version, only):
        done = run("refresh", "--from", version + only)
        self.stored.add(version)
        if version == self.accepted:
            assert (done.status, "Nothing has changed" in done.messages) == (0, True)
        elif done.status == 0:
            assert self.waiting in (None, version)
            self.waiting = version
        else:
            assert self.waiting and "another candidate is waiting" in done.messages, done.messages

    @precondition(lambda self: self.waiting)
    @rule()
    def accept(self):
        done = run("accept")
        if done.status == 0:
            self.accepted, self.waiting, self.committed = self.waiting, None, committed_files()
        else:
            assert "Another edition has been accepted" in done.messages

    @rule()
    def discard(self):
        succeed("refresh", "--discard")
        self.waiting = None

    @rule(choice=saved, where=st.sampled_from([[], ["--all-places"]]))
    def publish(self, choice, where):
        if run("publish", *given(choice), *where, "--zip", "site.zip").status == 0:
            assert not self.waiting
            assert figures_in(zip_contents("site.zip")) <= COUNTS[self.accepted].items()

    @rule(version=versions)
    def pull_a_colleagues_edition(self, version):
        for folder in COMMITTED:
            shutil.rmtree(folder)
            shutil.copytree(self.colleagues / version / folder, folder)
        self.accepted, self.committed = version, committed_files()

    @invariant()
    def only_accept_changes_what_is_committed(self):
        assert committed_files() == self.committed

    def teardown(self):
        """From any state, the advice in the messages leads to the accepted site."""
        with self.stack:
            succeed("refresh", "--discard")
            succeed("check")
            assert "Nothing has changed" in succeed("refresh", "--from", self.accepted).messages
            succeed("publish", "--offline", "--all-places", "--zip", "site.zip")
            assert figures_in(zip_contents("site.zip")) == COUNTS[self.accepted].items()


def test_any_order_of_commands(toy, tmp_path, tmp_path_factory):
    colleagues = tmp_path_factory.mktemp("colleagues")
    for version, counts in COUNTS.items():
        census_folder(counts, version)
    for version in COUNTS:
        with working_in(shutil.copytree(tmp_path, colleagues / version)):
            if succeed("refresh", "--from", version).printed:
                succeed("accept")
    # Shrinking a failure would take five minutes, and its steps are few enough to read.
    unshrunk = settings(max_examples=25, stateful_step_count=14, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Maintainer(tmp_path, colleagues), settings=unshrunk)
