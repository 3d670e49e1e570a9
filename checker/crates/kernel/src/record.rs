//! Writing the trace.

use std::mem;
use std::panic::Location;

use protocol::{Action, Step, ThreadEnd, Trace, Value};

use crate::object::HISTORY;
use crate::thread::Status;
use crate::world::World;
use crate::{ObjectId, Site};

/// Far more than anyone reads, and few enough to hand over quickly.
const MOST_STEPS: usize = 4_000;
const MOST_PRINTED_BYTES: usize = 32 << 10;

pub(crate) fn portable(site: &Location<'_>) -> protocol::Site {
    protocol::Site { file: site.file().into(), line: site.line(), column: site.column() }
}

impl World {
    pub fn record(
        &mut self,
        object: ObjectId,
        site: Option<Site>,
        action: Action,
        value: Option<Value>,
    ) {
        if !self.settings.record {
            return;
        }
        let tedious = match action {
            Action::Print(_) => self.printed > MOST_PRINTED_BYTES,
            Action::Panic { .. } | Action::Exit => false,
            _ => self.me().spin.is_tedious(),
        };
        let left_out = tedious || self.trace.steps.len() >= MOST_STEPS;
        let is_sleep = matches!(action, Action::Block { .. } | Action::Wait { .. });
        self.me().unrecorded_sleep = None;
        if left_out && !is_sleep {
            return;
        }
        let step = Step {
            thread: self.current,
            action,
            object: (object != HISTORY).then_some(object.0),
            site: site.map(portable),
            value,
            forced: mem::take(&mut self.forced),
            time: self.now,
        };
        if left_out {
            self.me().unrecorded_sleep = Some(Box::new(step));
        } else {
            self.trace.steps.push(step);
        }
    }

    /// The steps so far, and where the threads now stand.
    pub fn trace(&self) -> Trace {
        let threads = self.threads.iter().enumerate().map(|(index, thread)| protocol::Thread {
            name: self.name_of(index),
            spawned_by_answer: thread.spawned_by_answer,
            end: match thread.status {
                Status::Finished => ThreadEnd::Finished,
                Status::Runnable | Status::Aside => ThreadEnd::Runnable,
                Status::Blocked(object) => ThreadEnd::Blocked(object.0),
            },
        });
        let objects = self.objects.iter().map(|object| protocol::Object {
            kind: object.kind,
            created: object.created.map(portable),
            label: object.label.clone(),
            is_static: object.is_static,
        });
        let mut trace =
            Trace { threads: threads.collect(), objects: objects.collect(), ..self.trace.clone() };
        for (index, thread) in self.threads.iter().enumerate() {
            trace.objects[thread.object.0].label = Some(self.name_of(index));
            if matches!(thread.status, Status::Blocked(_)) && thread.timer.is_none() {
                trace.steps.extend(thread.unrecorded_sleep.as_deref().cloned());
            }
        }
        trace
    }
}
