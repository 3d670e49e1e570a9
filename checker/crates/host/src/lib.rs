//! The child process: one request in, one outcome out.
//!
//! The program for real threads is linked with this alone, which spares its link loom and shuttle.

mod memory;
mod stress;
mod watchdog;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::{env, fs, io, process, thread};

use kernel::{alarm, panics};
use protocol::{Engine, Failure, Outcome, Request, Trace, Violation, symptom};
use stage::{CALLS_RETURNED, Scenario};

static REQUEST: OnceLock<Request> = OnceLock::new();
/// The stress scenario in progress.
static STRESS: Mutex<Option<Scenario>> = Mutex::new(None);

/// The whole program for real threads.
pub fn serve(scenarios: fn() -> Vec<Scenario>) -> ! {
    serve_with(stress::perform, scenarios)
}

/// Reads the request from standard input. Under a debugger it comes from the file that the first
/// argument names, and nothing watches the clock.
pub fn serve_with(
    perform: fn(&Request, &[Scenario]) -> Outcome,
    scenarios: fn() -> Vec<Scenario>,
) -> ! {
    let request_file = env::args_os().nth(1);
    let text = match &request_file {
        Some(path) => fs::read_to_string(path),
        None => io::stdin().lines().next().unwrap_or_else(|| process::exit(1)),
    };
    let request = serde_json::from_str(&text.expect("the request can be read"));
    let request =
        REQUEST.get_or_init(|| request.expect("the checker and its engines are of one version"));
    alarm::on_abandon(abandon);
    panics::install_hook(request.catches_panics && engine() == Engine::Stress);
    memory::set_limit();
    if request_file.is_none() {
        thread::spawn(|| watchdog::watch(engine()));
        thread::spawn(|| {
            // The pipe closes when the checker ends, however it does.
            _ = io::copy(&mut io::stdin(), &mut io::sink());
            process::exit(1)
        });
    }
    reply(&perform(request, &scenarios()))
}

fn engine() -> Engine {
    REQUEST.wait().job.engine()
}

fn announce(scenario: &Scenario) {
    *STRESS.lock().expect("nothing panics under this lock") = Some(scenario.clone());
    CALLS_RETURNED.store(0, Relaxed);
}

fn abandon(mut violation: Violation) -> ! {
    if violation.symptom == symptom::STUCK {
        violation = panics::unjudged().take().unwrap_or(violation);
    }
    violation.threads.clear();
    let mut trace = Trace::default();
    if let Some(scenario) = &*STRESS.lock().expect("nothing panics under this lock") {
        trace.setting = match CALLS_RETURNED.load(Relaxed) {
            calls @ 2.. => format!("{}, after {calls} calls had returned", scenario.name),
            _ => scenario.name.to_string(),
        };
        if violation.symptom == symptom::STUCK && violation.suspect.is_none() {
            violation.suspect = scenario.cause_of_hang.map(Into::into);
        }
    }
    let failure = Failure { engine: engine(), violation, schedule: None, trace };
    reply(&Outcome { failure: Some(failure), ..Outcome::default() })
}

fn reply(outcome: &Outcome) -> ! {
    // Real threads may fail at the same time. The first one's word stands.
    static SPEAKING: Mutex<()> = Mutex::new(());
    let _speaking = SPEAKING.lock();
    let text = serde_json::to_vec(outcome).expect("an outcome is plain data");
    process::exit(fs::write(&REQUEST.wait().reply_to, text).map_or(protocol::CANNOT_REPLY, |()| 0))
}
