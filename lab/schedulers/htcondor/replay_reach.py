"""Says which of an HTCondor site's settings and rules a replay can judge."""

import re

from lab.schedulers.replaying import Reach, SiteToPlay
from lab.schedulers.site_format import Values

DEFAULT_QUEUE_LIMITS = {"MAX_JOBS_PER_OWNER": 100_000, "MAX_JOBS_SUBMITTED": 2**31 - 1}
# A replayed job has its own value of these, or none, and it is replayed at another time of the day.
_NOT_REPLAYED = re.compile(
    r"(?i)\b(Cmd|Iwd|Arg(s|uments)|Env(ironment)?|UserLog|Job(Prio|BatchName|LeaseDuration|Notification)|NotifyUser"
    r"|(Should|WhenTo)?Transfer\w+|Stream(Out|Err)|ExecutableSize|ImageSize|DiskUsage|Want(Docker|Container)|DAG\w+"
    r"|(Docker|Container|Singularity)Image|x509\w+|AuthToken\w+|(Periodic|OnExit)(Hold|Release|Remove)"
    r"|Num(Job|Shadow)Starts|Clock(Min|Day)|(Keyboard|Console)Idle|\w*LoadAvg)\b"
)
_SETS = re.compile(r"(?im)^\s*(?:eval_?)?(?:set|default)[ _]+\w+")


def _queue_limits(site: SiteToPlay) -> dict[str, int]:
    found = dict(DEFAULT_QUEUE_LIMITS)
    for name, value in site.values.get("submit", {}).items():
        key = name.rpartition(".")[2].upper()
        if key in DEFAULT_QUEUE_LIMITS and value:
            found[key] = min(int(value) if value.isdecimal() else 0, found[key] if "." in name else 2**31)
        elif key.startswith("SUBMIT_REQUIREMENT_") and re.search(r"(?i)\bTotal\w*Job(s|Ads)\b", value):
            found[key] = 0
    return found


def _admits_jobs(key: str, values: Values) -> bool:
    """Return whether a setting says which jobs are taken or started, and is switched on."""
    if named := re.fullmatch(r"(submit_requirement|job_transform)_(\w+)", key):
        return named[2] in re.findall(r"\w+", values.get(f"{named[1]}_names", "").lower())
    return key == "start" or key.startswith("append_req")


def _beyond_the_records(site: SiteToPlay) -> dict[str, str]:
    return {
        f"{name.upper()} goes by {attribute[0]}, which is not replayed": value
        for own in site.values.values()
        for name, value in own.items()
        if _admits_jobs(name.rpartition(".")[2], own)
        and (attribute := _NOT_REPLAYED.search(re.sub(r'"(?:[^"\\]|\\.)*"', "", _SETS.sub("", value))))
    }


REACH = Reach(
    by_requests=r"start|is_owner|submit_(requirement_\w+|attrs|exprs)|job_(transform|default)_\w+|append_\w+|group_.+"
    r"|.+_limit|concurrency_limit_default\w*|(num_)?slots?(_type\w+|\d\w*)?|(schedd_)?slot_weight|startd_(attrs|exprs)"
    r"|modify_request_expr_\w+|must_modify_request_exprs|consumption_\w+|machine_resource_\w+|use (feature|policy)"
    r"|max_(jobs_(per_owner|submitted|running)|running_scheduler_jobs_per_owner)|start_\w+_universe|\w*classad_user_map\w+"
    r"|negotiator_(pre|post)_job_rank|negotiator_(depth_first|allow_quota_oversubscription|use_slot_weights)"
    r"|default_prio_factor|(immutable|protected)_job_attrs|extended_submit_commands|startd_cron_\w+"
    r"|reserved_memory",
    by_records=r"system_periodic_(hold|remove|vacate)\w*|preempt|want_hold\w*|maxjobretirementtime"
    r"|max_jobs_per_submission",
    by_the_rollout=r"sec_\w+|use security|(negotiator|schedd)_(min_)?interval|negotiator_cycle_delay|job_start_\w+"
    r"|\w*update_(interval|offset)|user_job_wrapper|starter_job_environment|\w+_hook_\w+|filetransfer_plugins",
    harmless=r"\w*debug\w*|max_\w*(log|history)\w*|event_log\w*|\w*history\w*|statistics_\w+|priority_halflife|collector_name"
    r"|claim_worklife|system_periodic_release\w*|(max_)?periodic_expr_\w+|master_backoff_\w+|max_concurrent_\w+loads",
    queue_limits=_queue_limits,
    beyond_the_records=_beyond_the_records,
)
