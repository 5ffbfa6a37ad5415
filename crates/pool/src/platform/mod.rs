//! All that differs between Linux, macOS and Windows.

// Confinement is made of system calls that the standard library does not offer.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod seccomp;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(crate) use system::{channel, confine, detach, exit_at_once, own_program, wait_for_parent_to_end};
