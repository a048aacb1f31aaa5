//! Running operations within bounds: of size, of time, and of how many at once.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::rejection::PathRejection;
use axum::extract::{DefaultBodyLimit, FromRequest, Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use gridwit::Control;
use gridwit_service::{LatestProgress, Service};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};

use super::refusal::Refusal;

/// The longest that any job runs.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// The most bytes in a request's body: enough for a 2800x2800 grid.
const LARGEST_BODY: usize = 8 << 20;
const MOST_RUNNING: usize = 4;
/// The most requests that are being received or wait for their turn. This bounds their memory.
const MOST_WAITING: usize = 64;
/// How long a body may take to arrive, and how long it may then wait for its turn.
const PATIENCE: Duration = Duration::from_secs(5);
/// The time between two lines of progress.
const TICK: Duration = Duration::from_millis(100);
/// Lines of JSON: of progress, and last the reply.
const STREAM: &str = "application/x-ndjson";

/// One line of JSON, or why there is none.
type Reply = Result<String, Refusal>;

pub(super) struct Jobs {
    service: Service,
    places_in_queue: Semaphore,
    turns: Arc<Semaphore>,
    started: AtomicU64,
    /// The jobs whose clients wait for them, by number.
    controls: Mutex<HashMap<u64, Control>>,
}

/// An operation under way. Dropping it stops the work, as happens when its client goes.
struct Job {
    jobs: Arc<Jobs>,
    number: u64,
    began: Instant,
    latest: watch::Receiver<LatestProgress>,
    work: JoinHandle<Reply>,
}

/// The route of the service's `operation`.
pub(super) fn route(operation: &'static str) -> MethodRouter<Arc<Jobs>> {
    let respond = move |State(jobs): State<Arc<Jobs>>, request: Request| async move {
        let accepted = request.headers().get(header::ACCEPT).and_then(|types| types.to_str().ok());
        let wants_stream = accepted.is_some_and(|types| types.contains(STREAM));
        let job = jobs.start(operation, request).await?;
        if wants_stream { Ok(job.stream()) } else { job.respond().await }
    };
    post(respond).layer(DefaultBodyLimit::max(LARGEST_BODY))
}

/// Says how many jobs are running.
pub(super) async fn count(State(jobs): State<Arc<Jobs>>) -> Json<Value> {
    Json(json!({ "running": MOST_RUNNING - jobs.turns.available_permits() }))
}

/// Tells a job to give the best answer that it has. One that has just ended is no error.
pub(super) async fn stop(
    State(jobs): State<Arc<Jobs>>,
    number: Result<Path<u64>, PathRejection>,
) -> Result<Json<Value>, Refusal> {
    let Path(number) = number
        .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "a job is named by its number"))?;
    Ok(Json(json!({ "stopped": jobs.stop(number) })))
}

impl Jobs {
    pub(super) fn new(service: Service) -> Self {
        Self {
            service: service.restricted(TIME_LIMIT),
            places_in_queue: Semaphore::new(MOST_WAITING),
            turns: Arc::new(Semaphore::new(MOST_RUNNING)),
            started: AtomicU64::new(0),
            controls: Mutex::default(),
        }
    }

    pub(super) fn operations(&self) -> impl Iterator<Item = &'static str> + use<> {
        gridwit_service::operations(&self.service)
    }

    /// Receives the request's body, waits for a turn, and starts `operation` on its own thread.
    async fn start(
        self: &Arc<Self>,
        operation: &'static str,
        request: Request,
    ) -> Result<Job, Refusal> {
        let busy = || {
            let cause = "the server is busy with other requests; try again soon";
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause)
        };
        let _place = self.places_in_queue.try_acquire().map_err(|_| busy())?;
        let body = receive(request).await?;
        let turn = timeout(PATIENCE, Arc::clone(&self.turns).acquire_owned()).await;
        let turn = turn.ok().and_then(Result::ok).ok_or_else(busy)?;

        let (reporter, latest) = watch::channel(LatestProgress::default());
        let control = Control::new()
            .on_progress(move |progress| reporter.send_modify(|latest| latest.update(progress)));
        let number = self.started.fetch_add(1, Ordering::Relaxed) + 1;
        self.controls().insert(number, control.clone());
        let service = self.service.clone().control(control);
        let work = tokio::task::spawn_blocking(move || {
            // The turn lasts as long as the work, even if the client goes first.
            let _turn = turn;
            Ok(gridwit_service::call(
                &service,
                operation,
                &gridwit_service::Request::from_json(&body)?,
            )?)
        });
        // On a task of its own, the limit holds even for a client that does not read its stream.
        let jobs = Arc::clone(self);
        tokio::spawn(async move {
            sleep(TIME_LIMIT).await;
            jobs.stop(number);
        });
        Ok(Job { jobs: Arc::clone(self), number, began: Instant::now(), latest, work })
    }

    /// Says whether there was such a job to stop.
    fn stop(&self, number: u64) -> bool {
        self.controls().remove(&number).inspect(Control::cancel).is_some()
    }

    fn controls(&self) -> MutexGuard<'_, HashMap<u64, Control>> {
        self.controls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn receive(request: Request) -> Result<Bytes, Refusal> {
    match timeout(PATIENCE, Bytes::from_request(request, &())).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let cause = format!("a request may have at most {} MiB", LARGEST_BODY >> 20);
            Err(Refusal::new(rejection.status(), cause))
        }
        Ok(Err(rejection)) => Err(Refusal::new(rejection.status(), rejection.body_text())),
        Err(_) => {
            let cause = format!("the request's body did not arrive within {PATIENCE:?}");
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, cause))
        }
    }
}

impl Job {
    async fn reply(&mut self) -> Reply {
        let broke = |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "gridwit has a fault");
        (&mut self.work).await.map_err(broke)?
    }

    async fn respond(mut self) -> Result<Response, Refusal> {
        let line = self.reply().await? + "\n";
        Ok(([(header::CONTENT_TYPE, "application/json")], line).into_response())
    }

    fn stream(self) -> Response {
        let next_line = |job: Option<Self>| async move {
            let mut job = job?;
            let (line, job) = match timeout(TICK, job.reply()).await {
                Ok(reply) => (reply.unwrap_or_else(|refusal| refusal.record.to_string()), None),
                Err(_) => (job.progress().to_string(), Some(job)),
            };
            Some((Ok::<_, Infallible>(line + "\n"), job))
        };
        let body = Body::from_stream(futures_util::stream::unfold(Some(self), next_line));
        ([(header::CONTENT_TYPE, STREAM)], body).into_response()
    }

    fn progress(&self) -> Value {
        let seconds = self.began.elapsed().as_secs_f64();
        json!({ "job": self.number, "seconds": seconds, "progress": *self.latest.borrow() })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.jobs.stop(self.number);
    }
}
