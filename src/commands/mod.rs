//! One module for each command.

pub mod archive;
pub mod backup;
pub mod batch;
pub mod check;
pub mod completions;
pub mod licenses;
pub mod new;
pub mod pull;
pub mod push;
pub mod render;
pub mod serve;
pub mod verify;
