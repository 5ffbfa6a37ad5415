//! The system calls that a worker keeps on Linux. Every other fails with `EPERM`.

use std::collections::BTreeMap;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

const ALLOWED: &[libc::c_long] = &[
    // Its channels to the parent, which are the only descriptors that it has.
    libc::SYS_read,
    libc::SYS_write,
    libc::SYS_writev,
    libc::SYS_ppoll,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_poll,
    // Memory.
    libc::SYS_brk,
    libc::SYS_madvise,
    libc::SYS_mremap,
    libc::SYS_munmap,
    // Locks, clocks and the seeds of hash tables.
    libc::SYS_futex,
    libc::SYS_sched_yield,
    libc::SYS_clock_gettime,
    libc::SYS_getrandom,
    // Reporting a stack overflow, and ending.
    libc::SYS_getpid,
    libc::SYS_gettid,
    libc::SYS_restart_syscall,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack,
    libc::SYS_exit,
    libc::SYS_exit_group,
];

/// Filters every thread of this process, for good.
pub fn install() -> seccompiler::Result<()> {
    let only_if = |argument, comparison, value| -> seccompiler::Result<_> {
        Ok(vec![SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])?])
    };
    let not_executable = only_if(2, SeccompCmpOp::MaskedEq(libc::PROT_EXEC as u64), 0)?;
    let mut rules: BTreeMap<_, _> = ALLOWED.iter().map(|&call| (call, Vec::new())).collect();
    rules.insert(libc::SYS_mmap, not_executable.clone());
    rules.insert(libc::SYS_mprotect, not_executable);
    // `abort` signals the process itself.
    rules.insert(libc::SYS_tgkill, only_if(0, SeccompCmpOp::Eq, std::process::id().into())?);

    let refuse = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter_all_threads(&BpfProgram::try_from(filter)?)
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::net::{TcpListener, TcpStream, UdpSocket};
    use std::process::Command;
    use std::{env, io, thread};

    use crate::platform::{confine, exit_at_once};

    const CHILD: &str = "CRMS_TEST_CONFINED";
    const ALL_REFUSED: i32 = 42;

    /// Confinement cannot be undone, so the test runs itself again as a child.
    #[test]
    fn a_confined_process_reaches_no_file_socket_or_program() {
        if env::var_os(CHILD).is_some() {
            attempt_everything();
        }
        let name = thread::current().name().unwrap().to_owned();
        let child = Command::new(env::current_exe().unwrap()).args([&name, "--nocapture"]).env(CHILD, "").output();
        let child = child.unwrap();
        assert_eq!(child.status.code(), Some(ALL_REFUSED), "{}", String::from_utf8_lossy(&child.stderr));
    }

    fn attempt_everything() -> ! {
        let (program, listener) = (env::current_exe().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let address = listener.local_addr().unwrap();
        let attempts: [(&str, &dyn Fn() -> io::Result<()>); 7] = [
            ("read a file", &|| File::open(&program).map(drop)),
            ("write a file", &|| File::create("/dev/null").map(drop)),
            ("connect", &|| TcpStream::connect(address).map(drop)),
            ("listen", &|| TcpListener::bind("127.0.0.1:0").map(drop)),
            ("use datagrams", &|| UdpSocket::bind("127.0.0.1:0").map(drop)),
            ("start a program", &|| Command::new(&program).arg("--list").output().map(drop)),
            // Joined, because glibc aborts the process if the filter meets a thread that is still starting.
            ("start a thread", &|| thread::Builder::new().spawn(|| ()).map(|thread| thread.join().unwrap())),
        ];
        for (what, attempt) in attempts {
            attempt().expect(what);
        }
        confine(usize::MAX).unwrap();
        for (what, attempt) in attempts {
            assert_eq!(attempt().expect_err(what).raw_os_error(), Some(libc::EPERM), "{what}");
        }
        exit_at_once(ALL_REFUSED)
    }
}
