"""Replays the site's jobs on each side in turn, and writes what it sees into the record."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from lab import schedulers
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.schedulers.replaying import Answer, Replayer
from lab.schedulers.tool_output import Request, Usage
from lab.site import changes
from lab.site.facts import SameJobs
from lab.text import wording
from lab.trial.recording import Recording
from lab.upgrade import replay_record
from lab.upgrade.observe.site_jobs import SiteJobs, policy_options
from lab.upgrade.replay import kinds, queues, untested
from lab.upgrade.replay.machines_pool import MachinesPool, Work, to_play
from lab.upgrade.replay.queues import Queue
from lab.upgrade.replay_record import Kind, Outcome, Reading, ReplayRecord, Side
from lab.upgrade.site_pool import SitePool

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Trial:
    """One request that is submitted on both sides, and the reading that takes its outcomes."""

    request: Request
    reading: Reading
    runs: Sequence[Usage] = ()
    is_only_admitted: bool = False


class Replay:
    """The replay of one rehearsal. Making it checks that the lab can play the site, and starts nothing."""

    def __init__(self, site_pool: SitePool, old: Release, new: Release) -> None:
        inputs, self._site_pool = site_pool.inputs, site_pool
        every = kinds.chosen(
            inputs.facts.jobs,
            inputs.words,
            [*inputs.facts.tables.values(), *inputs.new_facts.tables.values()],
        )
        self._kinds = every[: kinds.MAX_KINDS]
        options = list(chain(inputs.job_options, *policy_options(inputs.jobs, site_pool.profile)))
        work = Work([each.request for each in self._kinds], inputs.words, inputs.jobs, options)
        self.record = ReplayRecord(
            recorded=sum(each.count for each in every), kinds_left_out=len(every) - len(self._kinds)
        )
        self._queues = self._choose_queues(old.scheduler, work)
        in_queues = (request for queue in self._queues for request in queue.counts)
        work = replace(work, requests=list(dict.fromkeys([*work.requests, *in_queues])))
        self._before = MachinesPool(old, site_pool.site, inputs.facts, work, site_pool.site)
        self._after = MachinesPool(new, site_pool.new_site, inputs.new_facts, work, site_pool.site)
        if inputs.new_site:
            self._note_untested_changes()
        self._asked: dict[Request, Request] = {}
        """For each recorded request, the least that gives the same job."""
        self._taken: list[tuple[dict[Request, int], Reading]] = []
        """What the old side has taken of each full queue."""
        self._trials: list[_Trial] = []
        self._competitors: dict[str, Request] = {}
        self._job_files: SiteJobs | None = None

    def _choose_queues(self, scheduler: str, work: Work) -> list[Queue]:
        """Return the recorded queues that a limit of the new side may refuse, and note a lower one that none tries."""
        pool, reach = self._site_pool, schedulers.named(scheduler).replayer().reach
        recorded = pool.inputs.facts.jobs
        before = reach.queue_limits(to_play(pool.site, pool.inputs.facts, work))
        after = reach.queue_limits(to_play(pool.new_site, pool.inputs.new_facts, work))
        every = queues.fullest(recorded, min(after.values()))
        chosen = queues.affordable(every)
        for name, most in after.items():
            if most >= before.get(name, most + 1) or 0 < self.record.recorded <= most:
                continue
            if not queues.are_known(recorded):
                why = "no records tell when each job was submitted and when it ended"
            elif any(each.size > most and each not in chosen for each in every):
                why = "not all of the fullest queues were tried; give fewer days"
            else:
                continue
            self.record.untested[name] = f"{name} lets fewer jobs into the queue, and {why}"
        return chosen

    def _note_untested_changes(self) -> None:
        record, (before, after) = self.record, (self._before, self._after)
        reach, overridden = after.replayer.reach, after.replayer.overridden()
        kinds_of_worker = zip(before.site.other_workers, after.site.other_workers, strict=False)
        for old, new in [(before.site, after.site), *kinds_of_worker]:
            record.not_in_force |= changes.not_in_force(old, new)
            found = untested.changed_settings(old, new, reach, overridden, has_records=bool(record.recorded))
            for name, standing in found.items():
                if standing == "harmless" and name not in record.only_loaded:
                    record.only_loaded.append(name)
                elif standing in untested.REASONS and name not in record.not_in_force:
                    record.untested[name] = f"{name} changes, and {untested.REASONS[standing]}"
        earlier, now = (reach.beyond_the_records(each.replayer.site) for each in (before, after))
        record.untested |= {clause: clause for clause, text in now.items() if earlier.get(clause) != text}

    def run(self, runtime: Runtime, folder: Path) -> None:
        """Replay on the old side, and then on the new one. Store the record, however far that has come."""
        record = self.record
        try:
            for pool, side, name in zip(
                (self._before, self._after), (record.before, record.after), replay_record.SIDES, strict=True
            ):
                side.machines, side.notes = pool.replayer.machine_count, pool.replayer.notes
                with pool.up(runtime, folder / name) as recording:
                    pool.start()
                    if side is record.before:
                        self._find_what_users_asked_for(pool.replayer)
                    else:
                        self._play(pool.replayer, self._trials, "after")
                    if self._site_pool.inputs.jobs:
                        self._run_job_files(pool, recording, side)
                    if self._competitors:
                        log.info(
                            "Letting %s compete for the whole pool",
                            wording.counted(len(self._competitors), "group"),
                        )
                        side.standings = pool.replayer.compete(self._competitors)
                    if self._queues:
                        self._fill_queues(pool.replayer, is_before=side is record.before)
                    side.is_finished = True
                if not side.is_finished:
                    break
            before, after = (each.replayer.beyond_the_records for each in (self._before, self._after))
            record.beyond_the_records = [name for name in after if after[name] not in before.values()]
            settings = (each for own in self._after.site.kept.values() for each in own)
            record.exercised = sorted(
                {each.where for each in settings if each.name and self._after.replayer.is_exercised(each)}
            )
        finally:
            replay_record.store(record, folder, self._site_pool.secrets)

    def _add(
        self,
        replayer: Replayer,
        kind: Kind,
        request: Request,
        runs: Sequence[Usage] = (),
        *,
        is_only_admitted: bool = False,
    ) -> _Trial:
        reading = Reading(
            request=wording.one_line(
                " ".join(f"{each};" if " " in each else each for each in replayer.spelled(request)).rstrip(
                    ";"
                )
            )
        )
        kind.readings.append(reading)
        self._trials.append(_Trial(request, reading, runs, is_only_admitted))
        return self._trials[-1]

    def _new_kind(self, example: str, jobs: int, **more: int | bool) -> Kind:
        self.record.kinds.append(
            Kind.model_validate({"example": example, "jobs": jobs, "readings": [], **more})
        )
        return self.record.kinds[-1]

    def _find_what_users_asked_for(self, replayer: Replayer) -> None:
        """Play each request as it was recorded, and then without what the old side fills in by itself."""
        recorded = [
            self._new_kind(
                f"job {each.example} of {each.request.owner}", each.count, ended_well=len(each.usages)
            )
            for each in self._kinds
        ]
        as_recorded = [
            self._add(replayer, kind, each.request, each.usages)
            for kind, each in zip(recorded, self._kinds, strict=True)
        ]
        answers = self._play(replayer, as_recorded, "before")
        least = kinds.least(
            [self._with_what_is_unsure(each.request) for each in self._kinds], answers, replayer.admit
        )
        self._asked = dict(zip((same.request for same in self._kinds), least, strict=True))
        for kind, same, request in zip(recorded, self._kinds, least, strict=True):
            if request.fields != same.request.fields:
                left = [name for name, _ in same.request.fields if name not in dict(request.fields)]
                self._add(replayer, kind, request, same.usages).reading.left_to_the_site = left
        for same, name, size, last_index in kinds.largest_arrays(self._kinds):
            kind = self._new_kind(f"submission {name} of {same.request.owner}", size, is_extra=True)
            self._add(
                replayer, kind, replayer.as_an_array(same.request, size, last_index), is_only_admitted=True
            )
        for name, request in replayer.probes().items():
            self._add(replayer, self._new_kind(name, 1, is_extra=True), request)
        self._play(replayer, self._trials[len(as_recorded) :], "before")
        self._choose_competitors(replayer, answers)

    def _with_what_is_unsure(self, request: Request) -> Request:
        """Return a request in which only those fields are unsure that one of the two sides could fill in."""
        sides = (self._before.replayer, self._after.replayer)
        return request._replace(
            unsure=tuple(name for name in request.unsure if any(side.may_fill_in(name) for side in sides))
        )

    def _fill_queues(self, replayer: Replayer, *, is_before: bool) -> None:
        """Submit each full queue. The new side is given just the jobs that the old side has taken."""
        log.info("Filling the queue as it was at %s", wording.counted(len(self._queues), "moment"))
        asked = {each: self._asked.get(each, each) for queue in self._queues for each in queue.counts}
        # A request that is refused even in an empty queue has met no limit on the queue.
        alone = replayer.admit([replayer.copies(each, 1) for each in asked.values()])
        accepted = {
            each for each, answer in zip(asked.values(), alone, strict=True) if answer.fate != "refused"
        }
        for number, queue in enumerate(self._queues):
            counts = Counter[Request]()
            for request, count in queue.counts.items():
                counts[asked[request]] += count
            wanted = counts if is_before else self._taken[number][0]
            wanted = {request: count for request, count in wanted.items() if request in accepted}
            if queue.is_of_the_pool:
                replayer.limit_the_whole_queue()
            taken, refusal = queues.fill(replayer, wanted)
            size = sum(taken.values())
            if is_before:
                reading = Reading(request=wording.counted(len(taken), "kind"), before=Outcome(fate="starts"))
                self._new_kind(
                    f"those of {queue.name}, {size:,} at once", size, is_extra=True
                ).readings.append(reading)
                self._taken.append((taken, reading))
            else:
                self._taken[number][1].after = Outcome(
                    fate="refused" if refusal else "starts",
                    why=refusal,
                    refused_jobs=sum(wanted.values()) - size,
                )

    def _choose_competitors(self, replayer: Replayer, answers: Sequence[Answer]) -> None:
        names = {
            id(same): replayer.competitor_of(same.request, answer)
            for same, answer in zip(self._kinds, answers, strict=True)
        }
        starting: list[SameJobs] = [
            same for same, answer in zip(self._kinds, answers, strict=True) if answer.fate == "starts"
        ]
        self._competitors = {
            name: self._asked[request]
            for name, request in kinds.competitors(starting, lambda same: names[id(same)]).items()
        }

    def _play(self, replayer: Replayer, trials: Sequence[_Trial], side: str) -> list[Answer]:
        """Submit these trials on one side, note their outcomes, and return the answers to those that were played."""
        played = [each for each in trials if not each.is_only_admitted]
        if played:
            log.info("Replaying %s", wording.counted(len(played), "request"))
        answers = replayer.play([each.request for each in played])
        stopped = (
            replayer.stopped([(answer, each.runs) for answer, each in zip(answers, played, strict=True)])
            if played
            else []
        )
        for trial, answer, counts in zip(played, answers, stopped, strict=True):
            setattr(
                trial.reading,
                side,
                Outcome(
                    fate=answer.fate,
                    why=answer.why,
                    terms=dict(answer.terms),
                    stopped=counts,
                    unrecorded_limits=replayer.unrecorded_limits(answer, trial.runs),
                ),
            )
        for trial in (each for each in trials if each.is_only_admitted):
            [answer] = replayer.admit([trial.request])
            setattr(trial.reading, side, Outcome(fate=answer.fate, why=answer.why))
        return answers

    def _run_job_files(self, pool: MachinesPool, recording: Recording, side: Side) -> None:
        log.info("Running the site's job files on its machines")
        site_pool = self._site_pool
        self._job_files = SiteJobs(
            recording.pool,
            pool.for_job_files(),
            site_pool.profile,
            site_pool.inputs.job_folder,
            site_pool.secrets,
            self._job_files,
        )
        side.job_files = self._job_files.run(self.record.before.job_files)
        pool.replayer.clear()
