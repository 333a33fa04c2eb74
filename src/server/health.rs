//! Whether this replica wants calls, for gRPC's health service and for `/readyz` alike.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tonic_health::ServingStatus;
use tonic_health::pb::health_server::HealthServer;
use tonic_health::server::{HealthReporter, HealthService};

use super::api::{CATALOG, SOLVER};

const SERVICES: [&str; 3] = ["", SOLVER, CATALOG];

#[derive(Clone)]
pub(super) struct Health {
    reporter: HealthReporter,
    is_ready: Arc<AtomicBool>,
}

impl Health {
    pub async fn not_ready() -> Self {
        let health = Self { reporter: HealthReporter::new(), is_ready: Arc::default() };
        health.set_ready(false).await;
        health
    }

    pub fn service(&self) -> HealthServer<HealthService> {
        HealthServer::new(HealthService::from_health_reporter(self.reporter.clone()))
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready.load(Relaxed)
    }

    pub async fn set_ready(&self, is_ready: bool) {
        self.is_ready.store(is_ready, Relaxed);
        for service in SERVICES {
            self.reporter
                .set_service_status(
                    service,
                    if is_ready { ServingStatus::Serving } else { ServingStatus::NotServing },
                )
                .await;
        }
    }

    /// Ends every open watch, which would otherwise hold its connection until the timeout.
    pub async fn end_watches(&mut self) {
        for service in SERVICES {
            self.reporter.clear_service_status(service).await;
        }
        self.set_ready(false).await;
    }
}
