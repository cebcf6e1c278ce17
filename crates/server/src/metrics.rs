//! What `/metrics` tells Prometheus.

use prometheus::{
    HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGaugeVec, Opts, Registry, Result, TextEncoder,
    core::Collector,
};
use uihub_call_log::CallLogEntry;
use uihub_endpoints::http::Connections;
use uihub_relay::router::{Project, ProjectState};
use uihub_tools::{Hub, is_built_in};

/// Stands for any name that a caller or an engine chose, so that they cannot add series.
const OTHER: &str = "other";
const SECONDS: [f64; 10] = [0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 45.0, 300.0];

pub struct Metrics {
    registry: Registry,
    calls: IntCounterVec,
    durations: HistogramVec,
}

/// What is counted elsewhere.
pub struct Readings<'a> {
    pub hub: &'a Hub,
    pub loopback: &'a Connections,
    pub lan: &'a Connections,
    pub auth_failures: u64,
    pub unlogged: u64,
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let registry = Registry::new();
        let calls = Opts::new("uihub_tool_calls_total", "Finished tool calls.");
        let durations = HistogramOpts::new("uihub_tool_call_duration_seconds", "How long tool calls took.");
        Ok(Self {
            calls: add(&registry, IntCounterVec::new(calls, &["tool", "outcome"])?)?,
            durations: add(&registry, HistogramVec::new(durations.buckets(SECONDS.into()), &["tool"])?)?,
            registry,
        })
    }

    pub fn count_call(&self, call: &CallLogEntry) {
        let tool = if is_built_in(&call.tool) { &call.tool } else { OTHER };
        self.calls.with_label_values(&[tool, &call.outcome]).inc();
        self.durations.with_label_values(&[tool]).observe(call.duration_ms / 1000.0);
    }

    /// The counts kept here, and a fresh reading of everything else, in Prometheus's text format.
    pub fn render(&self, readings: Readings) -> Result<String> {
        let now = Registry::new();
        let gauge = |name, help, label| add(&now, IntGaugeVec::new(Opts::new(name, help), &[label])?);
        let counter = |name, help, label| add(&now, IntCounterVec::new(Opts::new(name, help), &[label])?);

        let build = gauge("uihub_build_info", "Always 1, with the hub's version.", "version")?;
        build.with_label_values(&[&readings.hub.info.version]).set(1);

        let projects = readings.hub.switchboard.projects();
        let by_state = gauge("uihub_projects", "Projects in the registry.", "state")?;
        let states = [
            ("ready", ProjectState::Ready),
            ("busy", ProjectState::Busy),
            ("reloading", ProjectState::Reloading),
        ];
        for (label, state) in states {
            let is_in_state = |project: &&Project| project.state == state;
            by_state.with_label_values(&[label]).set(projects.iter().filter(is_in_state).count() as i64);
        }

        let open = gauge("uihub_connections", "Open connections.", "listener")?;
        let refused = counter("uihub_connections_refused_total", "Connections over a limit.", "listener")?;
        let listeners: [(_, &Connections); 2] = [("loopback", readings.loopback), ("lan", readings.lan)];
        for (label, connections) in listeners {
            open.with_label_values(&[label]).set(connections.open() as i64);
            refused.with_label_values(&[label]).inc_by(connections.refused());
        }

        let failures = IntCounter::new("uihub_auth_failures_total", "Requests whose token was refused.")?;
        add(&now, failures)?.inc_by(readings.auth_failures);
        let unlogged =
            IntCounter::new("uihub_audit_failures_total", "Calls that the call log failed to keep.")?;
        add(&now, unlogged)?.inc_by(readings.unlogged + readings.hub.activity.dropped());

        TextEncoder.encode_to_string(&[now.gather(), self.registry.gather()].concat())
    }
}

fn add<C: Collector + Clone + 'static>(registry: &Registry, collector: C) -> Result<C> {
    registry.register(Box::new(collector.clone()))?;
    Ok(collector)
}
