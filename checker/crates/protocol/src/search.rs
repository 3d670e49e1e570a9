//! A request to search for a failing schedule, and what came of it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{Graph, ObjectKind, Rules, Site, Trace};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    Shuttle,
    Loom,
    Stress,
}

/// One line of JSON on the child's standard input. The child ends when that pipe closes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Request {
    pub job: Job,
    /// Also switch threads after each operation. It shows what `try_lock`, `Arc`'s counts and
    /// `unsafe` code can observe, and makes the search larger.
    pub fine_grained: bool,
    /// The answer calls `catch_unwind`, so a panic of its own need not be a fault.
    pub catches_panics: bool,
    /// The part of `std` that the exercise asks the learner to build.
    pub forbidden: Option<ObjectKind>,
    /// Where the [`Outcome`] goes: a file, so that nothing the answer prints can pass for it.
    pub reply_to: PathBuf,
}

/// The exit status of a child that could not write its [`Outcome`].
pub const CANNOT_REPLY: i32 = 74;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Job {
    /// `effort` multiplies the engine's unit of search, or the size of the stress inputs.
    Search { engine: Engine, effort: u32, seed: u64 },
    /// Runs one schedule, with the answer's prints on standard output.
    Replay(Schedule),
    /// Explores a small scenario that breaks the answer: the one named, or else the first.
    FindPuzzle { scenario: Option<String> },
    /// Explores a puzzle's scenario, whether or not it breaks the answer.
    Explore(Rules),
}

impl Job {
    pub fn engine(&self) -> Engine {
        if let Self::Search { engine, .. } = self { *engine } else { Engine::Shuttle }
    }
}

/// All that is needed to run one schedule again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub scenario: String,
    /// The sizes and operations that the scenario drew.
    pub draws: Vec<u32>,
    /// Which thread runs, and for how many steps.
    pub turns: Vec<(u32, u32)>,
    /// The free choices that did not take their default.
    pub choices: Vec<Choice>,
    /// A spinning thread may go on for long before it has to let the others run.
    pub patient: bool,
}

/// The `nth` free choice that `thread` met (which waiter wakes, whether spuriously) was `value`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Choice {
    pub thread: u32,
    pub nth: u32,
    pub value: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub coverage: Vec<Coverage>,
    pub failure: Option<Failure>,
    /// From the jobs that explore. The error says why there is none.
    pub graph: Option<Result<Graph, String>>,
}

impl Outcome {
    /// Every place in the source that it names.
    pub fn sites_mut(&mut self) -> impl Iterator<Item = &mut Option<Site>> {
        let failures = self.failure.iter_mut().flat_map(|Failure { violation, trace, .. }| {
            trace.sites_mut().chain([&mut violation.site])
        });
        failures.chain(self.graph.iter_mut().flatten().flat_map(|graph| graph.parts.sites_mut()))
    }
}

/// What one engine did with one scenario.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub scenario: String,
    pub engine: Engine,
    pub schedules: u64,
    /// loom finished with no preemption bound, allowing one spurious wake-up or early timer.
    pub exhaustive: bool,
}

impl Coverage {
    pub fn sampled(scenario: &str, engine: Engine, schedules: u64) -> Self {
        Self { scenario: scenario.into(), engine, schedules, exhaustive: false }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub engine: Engine,
    pub violation: Violation,
    /// `None` from the stress engine, and when the watchdog ended the run.
    pub schedule: Option<Schedule>,
    /// Has no steps where `schedule` is `None`.
    pub trace: Trace,
}

/// A broken promise.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Violation {
    /// What was observed: one of [`symptom`], or an oracle's own.
    pub symptom: String,
    /// One plain sentence, with no capital and no full stop.
    pub message: String,
    /// The cause, where the history of calls shows it. A pattern in the trace overrules it.
    pub suspect: Option<String>,
    /// The threads that the promise was broken to or by, the main one first.
    pub threads: Vec<usize>,
    pub site: Option<Site>,
}

/// Symptoms that the engines report, or that many oracles share.
pub mod symptom {
    /// A call sleeps for ever although the contract lets it go on.
    pub const STUCK: &str = "stuck";
    /// Work that must overlap does not.
    pub const NO_OVERLAP: &str = "no-overlap";
    /// A thread of the answer's outlives the call or the value that should have ended it.
    pub const THREAD_LEFT: &str = "thread-left-behind";
    /// One thread's writes need not be visible to the thread that it handed over to.
    pub const UNORDERED: &str = "unordered-hand-off";
    /// More got in than the limit allows: items, customers, holders of a permit.
    pub const OVER_ADMISSION: &str = "over-admission";
    /// A call said no although there was room, or an item, all along.
    pub const NEEDLESS_REFUSAL: &str = "needless-refusal";
    pub const LATE_TIMEOUT: &str = "late-timeout";
    pub const EARLY_TIMEOUT: &str = "early-timeout";
    /// A call sleeps on, or carries on, although its token is cancelled.
    pub const IGNORED_CANCELLATION: &str = "ignored-cancellation";
    /// Something that only one thread may claim was claimed by two.
    pub const DONE_TWICE: &str = "done-twice";
    pub const DATA_RACE: &str = "data-race";
    pub const SPINNING: &str = "spinning";
    pub const POLLING: &str = "polling";
    pub const PANIC: &str = "panic";
    /// A `todo!()` or `unimplemented!()` was reached.
    pub const TODO: &str = "todo";
    pub const ENDLESS_LOOP: &str = "endless-loop";
    pub const ENDLESS_OUTPUT: &str = "endless-output";
    pub const STACK_OVERFLOW: &str = "stack-overflow";
    pub const OUT_OF_MEMORY: &str = "out-of-memory";
    pub const TOO_MANY_THREADS: &str = "too-many-threads";
    pub const EXIT: &str = "process-exit";
    pub const STDIN: &str = "reads-stdin";
    pub const CRASH: &str = "crash";
    /// An engine broke down. It says nothing about the answer.
    pub const ENGINE_FAULT: &str = "engine-fault";
    /// The answer uses something that the exercise rules out.
    pub const FORBIDDEN: &str = "forbidden";
}
