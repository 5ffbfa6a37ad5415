//! `crms serve`: launch, the first start's welcome, and shutdown.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use crms_base::Result;
use crms_server::{Server, ServerOptions, invitation_path};
use crms_service::Welcome;
use tokio::runtime::Builder;

use crate::installation::{Installation, failed, start_service};
use crate::settings::Settings;
use crate::{example, logging, signals, terminal};

/// The server's own part of a render is a small fraction of the workers', and every further thread costs wake-ups.
const PROCESSORS_PER_ASYNC_THREAD: usize = 4;

/// A busy thread looks for new input after this many tasks. One that reads a large body moves a megabyte in each turn,
/// so Tokio's default of 61 would keep a health check waiting for tens of milliseconds.
const EVENT_INTERVAL: u32 = 3;

/// Beyond connections: three pipes and a handle for each worker, then the database and the runtime.
const DESCRIPTORS_PER_WORKER: usize = 4;
const OTHER_DESCRIPTORS: usize = 128;

/// Run the server
#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on [default: 127.0.0.1:8080]
    #[arg(long, value_name = "HOST:PORT")]
    listen: Option<String>,
    #[command(flatten)]
    installation: Installation,
}

pub fn run(args: Args) -> ExitCode {
    match launch(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(mut problem) => {
            // Whoever starts the server is the operator, for whom the cause is meant.
            if let Some(cause) = problem.cause.take() {
                problem.detail = format!("{}: {cause}", problem.detail);
            }
            terminal::refuse(&problem)
        }
    }
}

fn launch(args: Args) -> Result<()> {
    let mut settings = args.installation.settings()?;
    if let Some(listen) = &args.listen {
        settings.set("listen", listen, "--listen")?;
    }
    logging::start(settings.log_level);
    let options = server_options(&settings)?;
    grow_descriptor_table(options.max_connections);

    let threads = thread::available_parallelism().map_or(1, |all| all.get().div_ceil(PROCESSORS_PER_ASYNC_THREAD));
    let runtime =
        Builder::new_multi_thread().worker_threads(threads).event_interval(EVENT_INTERVAL).enable_all().build();
    let runtime = runtime.map_err(failed("the runtime cannot be started"))?;
    // As a task, so that accepting a connection wakes no other thread than the one that then serves it.
    runtime.block_on(runtime.spawn(serve(settings, options))).map_err(failed("the server failed"))?
}

async fn serve(settings: Settings, options: ServerOptions) -> Result<()> {
    let mut stop = signals::Stop::listen().map_err(failed("signals cannot be received"))?;
    let service = Arc::new(start_service(&settings).await?);
    // Before a key is made: a launch that fails must not use up the one chance to show it.
    let server = Server::bind(settings.listen, Arc::clone(&service), options).map_err(|error| {
        failed(format!("{} cannot be listened on", settings.listen))(error)
            .with_hint("Stop the program that uses this address, or choose another with --listen")
    })?;
    let address = server.address().map_err(failed("the listener has no address"))?;
    let welcome = service.prepare(example::NAME, example::revision()?).await?;
    // A closed standard output is no reason to refuse service.
    drop(greet(address, &settings, &welcome));

    tokio::spawn(Arc::clone(&service).run_batches());
    let shutdown = server.shutdown_handle();
    tokio::spawn(async move {
        loop {
            stop.requested().await;
            shutdown.request();
            tracing::info!("shutting down when running work has finished; a second signal interrupts it");
        }
    });
    server.run().await;
    service.close().await;
    Ok(())
}

/// Once a process has threads, Linux stalls it for tens of milliseconds each time that its table of descriptors
/// doubles, which would be just when a crowd arrives. The table never shrinks, so it is filled once now.
fn grow_descriptor_table(size: usize) {
    if let Ok((pipe, _)) = io::pipe() {
        drop(Vec::from_iter((0..size).map_while(|_| pipe.try_clone().ok())));
    }
}

fn server_options(settings: &Settings) -> Result<ServerOptions> {
    // Connections must never take the descriptors that a new worker needs.
    let own = settings.threads().get() * DESCRIPTORS_PER_WORKER + OTHER_DESCRIPTORS;
    let wanted = (settings.max_connections + own) as u64;
    let granted = rlimit::increase_nofile_limit(wanted).map_err(failed("the limit of open files cannot be raised"))?;
    let max_connections = (granted.min(wanted) as usize).saturating_sub(own).max(1);
    if max_connections < settings.max_connections {
        tracing::warn!("the system's limit of {granted} open files leaves room for only {max_connections} connections");
    }
    let Settings { client_timeout, transfer_memory, shutdown_grace, .. } = *settings;
    Ok(ServerOptions {
        examples: example::all(),
        max_connections,
        client_timeout,
        transfer_memory,
        shutdown_grace,
        public_url: settings.public_url.clone(),
        trusted_proxies: settings.trusted_proxies.clone(),
        session_cookie: settings.session_cookie.clone(),
    })
}

fn greet(address: SocketAddr, settings: &Settings, welcome: &Welcome) -> io::Result<()> {
    let reachable = if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address };
    let mut out = io::stdout().lock();
    if let Some(token) = &welcome.operator_token {
        writeln!(
            out,
            "The operator's API key is shown only this once. Keep it, and paste this line into your shell:\n\n    \
             export CRMS_URL=http://{reachable} CRMS_API_KEY={token}\n"
        )?;
    }
    if let Some(token) = &welcome.invitation {
        let public = settings.public_url.as_ref().map(|url| url.origin().ascii_serialization());
        let link = public.unwrap_or_else(|| format!("http://{reachable}")) + &invitation_path(token);
        writeln!(
            out,
            "Choose the password of the user admin within three days, and enter the studio:\n\n    {link}\n"
        )?;
    }
    if welcome.example {
        let (name, token) = (example::NAME, welcome.operator_token.as_deref().unwrap_or("$CODAMAI_CRMS_ADMIN_TOKEN"));
        writeln!(
            out,
            "Render the example:\n\n    curl http://{reachable}/crms/render -H \"Authorization: Bearer {token}\" \
             -H \"Content-Type: application/json\" -d '{{\"template\": \"{name}\"}}' -f -o {name}.pdf\n"
        )?;
    }
    writeln!(out, "Listening on http://{address}")
}
