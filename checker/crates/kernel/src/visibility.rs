//! Happens-before, kept only for the few writes that a scenario marks.
//!
//! Wherever this errs, it errs towards "visible", so that it raises no false alarm.

use crate::At;
use crate::world::with;

/// A bit for each marked write.
pub(crate) type Marks = u128;

/// Stands for all that a thread had written when it made the mark.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mark(u8);

impl Mark {
    /// Once the bits have run out, a mark is one that every thread sees.
    pub fn make() -> Self {
        with(|world| {
            if world.marks_made == Marks::BITS {
                return Self::default();
            }
            world.me().seen |= 1 << world.marks_made;
            world.marks_made += 1;
            Self(world.marks_made as u8)
        })
    }

    /// Whether the mark's making happens before the current thread's next operation.
    pub fn is_visible(self) -> bool {
        let bit = self.0.checked_sub(1).and_then(|index| Marks::checked_shl(1, index.into()));
        bit.is_none_or(|bit| with(|world| world.me().seen & bit != 0))
    }
}

impl At {
    /// Both acquires and releases.
    #[inline]
    pub fn synchronise(self) {
        with(|world| {
            let all = world.objects[self.object.0].released | world.me().seen;
            world.objects[self.object.0].released = all;
            world.me().seen = all;
        });
    }

    /// An atomic load. A relaxed one acquires only at a later fence.
    pub fn loaded(self, acquire: bool) {
        with(|world| {
            let released = world.objects[self.object.0].released;
            let me = world.me();
            *(if acquire { &mut me.seen } else { &mut me.seen_after_fence }) |= released;
        });
    }

    /// An atomic store. A relaxed one releases only what came before an earlier fence.
    pub fn stored(self, release: bool) {
        with(|world| {
            let me = world.me();
            let marks = if release { me.seen } else { me.seen_at_fence };
            world.objects[self.object.0].released |= marks;
        });
    }
}

pub fn fence(acquire: bool, release: bool, sequential: bool) {
    with(|world| {
        let me = &mut world.threads[world.current];
        if acquire {
            me.seen |= me.seen_after_fence;
        }
        if sequential {
            me.seen |= world.fenced;
            world.fenced = me.seen;
        }
        if release {
            me.seen_at_fence = me.seen;
        }
    });
}
