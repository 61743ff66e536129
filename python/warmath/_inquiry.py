"""Puts a question to the lab, and waits for the answer."""

from concurrent.futures import Executor
from contextlib import ExitStack

from . import _files, _native
from ._errors import bad_input
from ._executor import Courier, DaskClient
from ._progress import Display, ProgressOptions
from ._scenario import OVERLAY_HELP, Overlay, load
from ._values import FilePath, optional_whole, refuse_unknown, seed_or, share, thread_count

ExecutorLike = Executor | DaskClient


class LabOptions(Overlay, ProgressOptions, total=False):
    runs: float | None
    precision: float | str | None
    exact: bool
    max_runs: float | None
    seed: int | None
    threads: int | None
    html: FilePath | None


LAB_HELP = f"""
    runs: Play exactly this many battles for each answer.
    precision: Or play until the 95% interval is this narrow on either side. The default is 0.005.
    exact: Or compute the odds, for armies and small clubs.
    max_runs: Stop short of the precision after this many battles. The default is 100 million.
    seed: Makes the answer repeatable. Without one, a seed is chosen, and the result has it.{OVERLAY_HELP}
    html: A file to write the report to, as a page.
    threads: How many of this machine's threads to use. The default is every core.
    progress: A function to call with `done` and `total`, in place of the bar.
    quiet: Show no bar."""


def _effort(options: LabOptions) -> tuple[int | None, float | None, bool, int | None]:
    runs, max_runs = (optional_whole(name, options.get(name), 1) for name in ("runs", "max_runs"))
    precision, exact = options.get("precision"), bool(options.get("exact"))
    if (runs is not None) + (precision is not None) + exact > 1:
        raise bad_input("`runs`, `precision` and `exact` cannot be used together", "give one of them")
    if runs is not None and max_runs is not None:
        raise bad_input("`max_runs` cannot be used with `runs`", "it caps `precision`; leave it out")
    return runs, None if precision is None else share("precision", precision), exact, max_runs


def ask(
    question: _native.Question,
    builder: _native.Builder,
    options: LabOptions,
    executor: ExecutorLike | None = None,
) -> _native.Answer:
    refuse_unknown(options, LabOptions)
    html = _files.destination(options.get("html"))
    answer = _wait_for(question, builder, options, executor)
    if html:
        _files.write(html, answer.page().encode())
    return answer


def _wait_for(
    question: _native.Question, builder: _native.Builder, options: LabOptions, executor: ExecutorLike | None
) -> _native.Answer:
    effort, threads = _effort(options), thread_count(options.get("threads"))
    courier = None if executor is None else Courier(executor)
    scenario = load(builder, options)
    seed = seed_or(options.get("seed"), scenario.seed())
    with ExitStack() as cleanup:
        display = cleanup.enter_context(Display(options))
        width = courier.width() if courier else None
        inquiry = _native.Inquiry(question, scenario, seed, effort, threads, width)
        if courier:
            cleanup.callback(courier.recall)
        cleanup.callback(inquiry.stop)
        # Each poll is short, so Python handles Ctrl-C between two of them.
        while True:
            news = inquiry.poll()
            display.show(*inquiry.progress())
            if isinstance(news, _native.Answer):
                return news
            if courier:
                courier.tend(inquiry)
                if news:
                    courier.post(inquiry, *news)
