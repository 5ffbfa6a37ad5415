//! Windows.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::path::PathBuf;

use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, INFINITE, OpenProcess, PROCESS_SYNCHRONIZE, TerminateProcess, WaitForSingleObject,
};

/// The path by which a process starts its own binary again.
pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// The reading and the writing end of a way between a worker and its parent.
pub fn channel() -> io::Result<(OwnedHandle, OwnedHandle)> {
    io::pipe().map(|(reading, writing)| (reading.into(), writing.into()))
}

/// Makes a new worker deaf to Ctrl-C, and gives its standard input and output without buffers.
pub fn detach() -> io::Result<(File, File)> {
    // SAFETY: without a handler, the call only sets the flag that ignores Ctrl-C.
    unsafe { SetConsoleCtrlHandler(None, 1) };
    Ok((io::stdin().as_handle().try_clone_to_owned()?.into(), io::stdout().as_handle().try_clone_to_owned()?.into()))
}

/// Windows has the process boundary and the counted memory limit, but no filter.
pub fn confine(_max_data: usize) -> io::Result<()> {
    Ok(())
}

/// Returns when the parent has ended. If it is gone already, the wait on a null handle fails at once.
pub fn wait_for_parent_to_end(parent: u32) {
    // SAFETY: both calls take plain values, and the handle lives as long as the process.
    unsafe { WaitForSingleObject(OpenProcess(PROCESS_SYNCHRONIZE, 0, parent), INFINITE) };
}

/// Ends the process without allocating or running any exit handler.
#[cold]
pub fn exit_at_once(code: i32) -> ! {
    // SAFETY: the handle of the current process is always valid.
    unsafe { TerminateProcess(GetCurrentProcess(), code.cast_unsigned()) };
    std::process::abort()
}
