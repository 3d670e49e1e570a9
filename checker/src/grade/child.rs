//! Running one job in a child process, and making sense of how it ended.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Result, ensure};
use protocol::{Engine, Failure, Job, Outcome, Request, Schedule, Site, Trace, Violation, symptom};

use super::attempt::{Attempt, Library, Program, Step};
use super::{Cancel, engine, inputs};
use crate::verdict::SourceFile;

pub fn perform(attempt: &Attempt<'_>, job: Job, cancel: &Cancel) -> Step<Outcome> {
    let program = if job.engine() == Engine::Stress { attempt.real()? } else { attempt.model()? };
    let reply = tempfile::Builder::new().tempfile_in(&attempt.scratch)?.into_temp_path();
    run(attempt, program, &request(attempt, job, &reply)?, Stdio::null(), cancel)
}

/// The program and its request stay in the cache, for `debug_command` to run.
pub fn replay(
    attempt: &Attempt<'_>,
    schedule: &Schedule,
    debug_command: &mut Vec<OsString>,
) -> Step<Outcome> {
    let dir = attempt.workbook.cache_dir().join("replay").join(&attempt.exercise.id);
    let _lock = engine::lock(&dir)?;
    let program = attempt.debuggable_model(&dir)?;
    let request = request(attempt, Job::Replay(schedule.clone()), &dir.join("outcome.json"))?;
    let request_file = dir.join("request.json");
    inputs::store(&request_file, &request)?;
    fs::write(&request.reply_to, "")?;
    *debug_command = vec![program.path.clone().into(), request_file.into()];
    run(attempt, &program, &request, Stdio::inherit(), &attempt.options.cancel)
}

fn request(attempt: &Attempt<'_>, job: Job, reply_to: &Path) -> Step<Request> {
    let traits = &attempt.library()?.traits;
    Ok(Request {
        job,
        fine_grained: traits.fine_grained,
        catches_panics: traits.catches_panics,
        forbidden: attempt.details.forbidden,
        reply_to: reply_to.to_owned(),
    })
}

fn run(
    attempt: &Attempt<'_>,
    program: &Program,
    request: &Request,
    prints: Stdio,
    cancel: &Cancel,
) -> Step<Outcome> {
    let library = attempt.library()?;
    let mut command = Command::new(&program.path);
    command.current_dir(&attempt.scratch).stdout(prints).stderr(Stdio::null());
    // These would change the search, and so the verdict.
    for (name, _) in env::vars_os() {
        if ["LOOM_", "SHUTTLE_", "RUST_MIN_STACK"]
            .iter()
            .any(|start| name.to_string_lossy().starts_with(start))
        {
            command.env_remove(name);
        }
    }
    let status = cancel.run(&mut command, &(serde_json::to_string(request)? + "\n"))?;
    let reply = inputs::load::<Outcome>(&request.reply_to);
    if reply.is_none() {
        expect_own_doing(status)?;
    }
    let mut outcome = reply.unwrap_or_else(|| {
        // Windows reports a crash as a negative code.
        let calmly = status.code().is_some_and(|code| code >= 0);
        let violation = sudden_end(library, &attempt.workbook.root, calmly);
        let failure = Failure {
            engine: request.job.engine(),
            violation,
            schedule: None,
            trace: Trace::default(),
        };
        Outcome { failure: Some(failure), ..Outcome::default() }
    });
    for site in outcome.sites_mut() {
        *site = site.take().and_then(|site| locate(site, &program.base, &library.sources));
    }
    Ok(outcome)
}

/// An end that came from outside is no verdict, so it must be neither shown nor cached as one.
fn expect_own_doing(status: ExitStatus) -> Result<()> {
    ensure!(
        status.code() != Some(protocol::CANNOT_REPLY),
        "the search could not write its result: make room on the disk, and grade again"
    );
    ensure!(
        !was_killed(status),
        "another program stopped the search ({status}), perhaps for want of memory: grade again"
    );
    Ok(())
}

#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    /// `HUP`, `INT`, `QUIT`, `KILL` and `TERM`, whose numbers POSIX fixes.
    const SENT: [i32; 5] = [1, 2, 3, 9, 15];
    std::os::unix::process::ExitStatusExt::signal(&status).is_some_and(|it| SENT.contains(&it))
}

#[cfg(not(unix))]
fn was_killed(status: ExitStatus) -> bool {
    const CONTROL_C_EXIT: u32 = 0xC000_013A;
    /// What Task Manager and `taskkill` leave.
    const TERMINATED: u32 = 1;
    status.code().is_some_and(|code| [CONTROL_C_EXIT, TERMINATED].contains(&code.cast_unsigned()))
}

/// What it means that the child ended with no reply.
fn sudden_end(library: &Library, root: &Path, calmly: bool) -> Violation {
    let absolute = |site: Site| Site { file: root.join(&site.file).display().to_string(), ..site };
    let site = library.warnings.endless_recursion().map(absolute);
    let (symptom, message) = if calmly {
        (symptom::EXIT, "a thread ends the whole process")
    } else if library.traits.has_unsafe && site.is_none() {
        (symptom::CRASH, "the process crashed, through `unsafe` code or a stack that overflowed")
    } else {
        // Safe code has no other way to crash that the facade does not see.
        (
            symptom::STACK_OVERFLOW,
            "a thread overflowed its stack: it recurses without end, or too deep",
        )
    };
    Violation { symptom: symptom.into(), message: message.into(), site, ..Violation::default() }
}

/// From the compiler's name for a file to the answer's own. `None` outside the answer.
fn locate(site: Site, base: &Path, sources: &[SourceFile]) -> Option<Site> {
    let source = if site.file == "<anon>" {
        sources.first().filter(|root| site.line as usize <= root.text.lines().count())
    } else {
        let path = base.join(&site.file);
        sources.iter().find(|source| source.path == path)
    };
    Some(Site { file: source?.name.clone(), ..site })
}
