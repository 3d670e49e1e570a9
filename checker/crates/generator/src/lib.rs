//! The calls that loom makes of the `generator` crate, on corosensei.
//!
//! loom starts its threads anew for each schedule. `generator` maps a stack for each, which takes
//! twice as long as the rest of the search. Here a finished thread leaves its stack to the next.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ptr;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};

/// What loom sends to a thread.
type Work = Option<Box<dyn FnOnce()>>;

thread_local! {
    static SPARE_STACKS: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
    static YIELDER: Cell<*const Yielder<Option<Work>, ()>> = const { Cell::new(ptr::null()) };
}

pub struct Generator<'a, Sent, Yielded> {
    /// Taken when it is dropped.
    coroutine: Option<Coroutine<Option<Work>, (), ()>>,
    sent: Option<Work>,
    signature: PhantomData<&'a fn(Sent) -> Yielded>,
}

/// Makes generators.
pub enum Gn {}

impl Gn {
    #[expect(clippy::new_ret_no_self, reason = "loom calls it by this name")]
    pub fn new(body: impl FnOnce() + 'static) -> Generator<'static, Work, ()> {
        let stack = SPARE_STACKS.with_borrow_mut(Vec::pop).unwrap_or_default();
        let coroutine = Coroutine::with_stack(stack, |yielder, _| {
            YIELDER.set(yielder);
            body();
        });
        Generator { coroutine: Some(coroutine), sent: None, signature: PhantomData }
    }

    pub fn new_opt(_stack_size: usize, _body: impl FnOnce()) -> Generator<'static, Work, ()> {
        panic!("the stacks are all of one size: spawn loom's threads without `stack_size`")
    }
}

impl Generator<'_, Work, ()> {
    /// What [`yield_`] returns when the thread is next resumed.
    pub fn set_para(&mut self, work: Work) {
        self.sent = Some(work);
    }

    pub fn resume(&mut self) {
        if let Some(coroutine) = &mut self.coroutine {
            coroutine.resume(self.sent.take());
        }
    }

    pub fn is_done(&self) -> bool {
        self.coroutine.as_ref().is_none_or(Coroutine::done)
    }
}

impl<Sent, Yielded> Drop for Generator<'_, Sent, Yielded> {
    fn drop(&mut self) {
        let stack = self.coroutine.take().filter(Coroutine::done).map(Coroutine::into_stack);
        SPARE_STACKS.with_borrow_mut(|stacks| stacks.extend(stack));
    }
}

pub fn yield_((): ()) -> Option<Work> {
    let yielder = YIELDER.get();
    // SAFETY: loom yields only from its own threads, and each sets `YIELDER` to its own whenever it
    // starts or resumes.
    let sent = unsafe { &*yielder }.suspend(());
    YIELDER.set(yielder);
    sent
}

pub fn yield_with((): ()) {
    yield_(());
}

#[macro_export]
macro_rules! done {
    () => {
        return
    };
}
