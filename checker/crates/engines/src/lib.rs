//! Searches for a schedule that breaks an answer in the model.

mod jobs;
mod pace;
pub mod puzzle;
pub mod random;
mod script;
mod shrink;
pub mod shuttle;
pub mod systematic;
mod tried;

pub use jobs::serve;
pub use script::{Script, Subject};
