//! The runner's end of the [`protocol`].

use crate::library::Library;
use crate::plan::Curve;
use anyhow::{Context, Result, ensure};
use protocol::Fields;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

pub struct Worker {
    pub library: Library,
    pub curve: Curve,
    pub threads: usize,
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    tasks: usize,
}

impl Worker {
    pub fn start(library: Library, curve: Curve, threads: usize) -> Result<Self> {
        Self::start_as(library, curve, threads, curve.name())
    }

    /// On the curve `name`, with the settings for `curve`.
    pub fn start_as(library: Library, curve: Curve, threads: usize, name: &str) -> Result<Self> {
        let process =
            library.command(curve, threads).arg(name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| format!("cannot start the worker for {library}"))?;
        let requests = process.stdin.take().expect("it is piped");
        let answers = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Self { library, curve, threads, process, requests, answers, tasks: 0 })
    }

    /// The number of the new task and its results, unless the library lacks the operation.
    pub fn load(&mut self, operation: &str, inputs: &[Fields]) -> Result<Option<(usize, Vec<String>)>> {
        let words: Vec<_> = inputs.iter().map(protocol::encode).collect();
        let answer = self.ask(&format!("load {operation} {}\n", words.join(" ")))?;
        if answer == protocol::UNSUPPORTED {
            return Ok(None);
        }
        let results: Vec<_> = answer.split(' ').map(String::from).collect();
        ensure!(results.len() == inputs.len(), "{} gave {} results", self.library, results.len());
        self.tasks += 1;
        Ok(Some((self.tasks - 1, results)))
    }

    /// The mean microseconds for one input.
    pub fn time(&mut self, task: usize, first: usize, count: usize) -> Result<f64> {
        let nanoseconds: f64 = self.ask(&format!("time {task} {first} {count}\n"))?.parse()?;
        Ok(nanoseconds / 1e3 / count as f64)
    }

    fn ask(&mut self, request: &str) -> Result<String> {
        let mut answer = String::new();
        let length =
            self.requests.write_all(request.as_bytes()).and_then(|()| self.answers.read_line(&mut answer));
        ensure!(length.is_ok_and(|length| length > 0), "the worker for {} stopped", self.library);
        Ok(answer.trim_end().into())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
