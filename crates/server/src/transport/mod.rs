//! Moving bytes within bounds of time and memory, whatever clients do.
//!
//! The `listener` bounds the connections, each `connection` keeps its client to a `pace`, and each `exchange` is one
//! request with its answer. A large `body`, its `lines` or an answer need a part of an `allowance`.

mod allowance;
mod body;
mod connection;
mod exchange;
mod lines;
mod listener;
mod pace;

pub(crate) use allowance::{Allowance, SMALL};
pub(crate) use body::{receive, receive_file, receive_form, receive_small};
pub(crate) use lines::Lines;
pub(crate) use listener::Phase;
pub use listener::{Server, ShutdownHandle};
