//! Ends a run that has stopped making progress.
//!
//! It goes by the processor time that the process was given, so a slow or busy machine does not
//! make a correct answer look stuck.

use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use kernel::alarm;
use protocol::{Engine, Violation, symptom};

const PERIOD: Duration = Duration::from_millis(250);
/// Processor time that one step of the model may take. Honest ones take microseconds.
const STEP_TIME: Duration = Duration::from_secs(2);
/// Processor time that real threads may use between two calls.
const STRESS_TIME: Duration = Duration::from_secs(20);
/// A period in which the process used less than this was spent asleep.
const ASLEEP: Duration = Duration::from_micros(500);
const MOST_PERIODS_ASLEEP: u32 = 20;
const MOST_PERIODS: u32 = 480;

pub fn watch(engine: Engine) -> ! {
    let allowed = if engine == Engine::Stress { STRESS_TIME } else { STEP_TIME };
    loop {
        let (beats, since) = (alarm::beats(), ProcessTime::now());
        let (mut periods, mut periods_asleep) = (0, 0);
        while alarm::beats() == beats {
            if since.elapsed() > allowed {
                give_up(
                    symptom::ENDLESS_LOOP,
                    "a thread goes round a loop that waits for nothing and never ends",
                );
            }
            if periods_asleep > MOST_PERIODS_ASLEEP || periods > MOST_PERIODS {
                give_up(symptom::STUCK, "every thread is asleep, and there is work left to do");
            }
            let period = ProcessTime::now();
            thread::sleep(PERIOD);
            periods += 1;
            periods_asleep = if period.elapsed() < ASLEEP { periods_asleep + 1 } else { 0 };
        }
    }
}

fn give_up(symptom: &str, message: &str) -> ! {
    let site = alarm::last_site();
    alarm::abandon(Violation {
        symptom: symptom.into(),
        message: message.into(),
        site,
        ..Violation::default()
    })
}
