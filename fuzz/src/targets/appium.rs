//! What Appium's drivers give.

use borrowed::{
    Platform,
    logs::{logcat, processes::Processes, record::Record, syslog},
    source::{self, App, DepthLimit, Display},
};

use super::{headless::is_finite, text};

pub fn page_source(input: &[u8]) {
    let (text, display) = (text(input), Display { scale: 2.0, pixels: Some((800.0, 1600.0)) });
    for platform in Platform::ALL {
        let Ok(page) = source::read(&text, platform, display, DepthLimit::by_default(platform)) else {
            continue;
        };
        assert_eq!(page.nodes.len(), page.handling.len());
        for (index, node) in page.nodes.iter().enumerate() {
            assert!(is_finite(node.bounds) && node.parent.map_or(index == 0, |parent| parent < index));
        }
    }
}

pub fn device_log(input: &[u8]) {
    let record = |line: &str| Record { message: line.into(), ..Record::default() };
    let records = Vec::from_iter(text(input).lines().map(record));
    let app = App { id: Some("com.shop".into()), process: Some(42) };
    assert!(logcat::entries(&records, app.id.as_deref(), &mut Processes::default()).len() <= records.len());
    assert!(syslog::entries(&records, &app, &mut Processes::default()).len() <= records.len());
}
