//! Linux, macOS and other Unix systems.

use std::fs::File;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

/// The path by which a process starts its own binary again.
pub fn own_program() -> io::Result<PathBuf> {
    // This link outlives an upgrade that replaces the file, so parent and worker always speak the same protocol.
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

/// The reading and the writing end of a way between a worker and its parent. Sockets move large files in half the
/// time of a pipe, which takes a page at a time.
pub fn channel() -> io::Result<(OwnedFd, OwnedFd)> {
    UnixStream::pair().map(|(reading, writing)| (reading.into(), writing.into()))
}

/// Cuts a new worker loose from what it inherited, and gives its standard input and output without buffers.
pub fn detach() -> io::Result<(File, File)> {
    // SAFETY: nothing in a new worker owns a descriptor yet, and it never uses `io::stdin` or `io::stdout`.
    unsafe {
        // Ctrl-C and service managers signal the whole group, but a graceful shutdown needs the workers to the end.
        libc::signal(libc::SIGINT, libc::SIG_IGN);
        libc::signal(libc::SIGTERM, libc::SIG_IGN);
        close_inherited_descriptors()?;
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_NAME, c"crms-worker".as_ptr());
        Ok((File::from_raw_fd(libc::STDIN_FILENO), File::from_raw_fd(libc::STDOUT_FILENO)))
    }
}

/// Our own descriptors close on `exec`, but those that the parent was started with may not.
unsafe fn close_inherited_descriptors() -> io::Result<()> {
    let folder = if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" };
    let open: Vec<libc::c_int> =
        std::fs::read_dir(folder)?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > libc::STDERR_FILENO) {
        // SAFETY: the caller promises that nothing owns it. The listing's own is closed already, which is harmless.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Gives up, for every thread and for good, all that a job does not need.
pub fn confine(max_data: usize) -> io::Result<()> {
    // A core dump would write tenants' data to the disk.
    lower_limit(libc::RLIMIT_CORE as _, 0)?;
    #[cfg(target_os = "linux")]
    {
        lower_limit(libc::RLIMIT_DATA as _, max_data as libc::rlim_t)?;
        super::seccomp::install().map_err(io::Error::other)?;
    }
    #[cfg(not(target_os = "linux"))]
    let _only_linux_counts_mapped_memory = max_data;
    Ok(())
}

fn lower_limit(resource: libc::c_int, value: libc::rlim_t) -> io::Result<()> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a pointer to a live `rlimit`.
    let done = unsafe {
        libc::getrlimit(resource as _, &mut limit) == 0 && {
            let value = value.min(limit.rlim_cur);
            libc::setrlimit(resource as _, &libc::rlimit { rlim_cur: value, rlim_max: value }) == 0
        }
    };
    if done { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Returns when the parent has ended, even by `SIGKILL`.
#[cfg(target_os = "linux")]
pub fn wait_for_parent_to_end(_parent: u32) {
    // `PR_SET_PDEATHSIG` would fire when the thread that started us ends. With no events asked for, `poll` wakes
    // only when the channel's other end is closed.
    let mut input = libc::pollfd { fd: libc::STDIN_FILENO, events: 0, revents: 0 };
    // SAFETY: the pointer is to one live `pollfd`.
    while unsafe { libc::poll(&mut input, 1, -1) } < 0
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
}

/// Returns when the parent has ended, even by `SIGKILL`.
#[cfg(not(target_os = "linux"))]
pub fn wait_for_parent_to_end(parent: u32) {
    while std::os::unix::process::parent_id() == parent {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}

/// Ends the process without allocating or running any exit handler.
#[cold]
pub fn exit_at_once(code: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(code) }
}
