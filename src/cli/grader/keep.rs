//! `grade --keep`: saves each mark as soon as it is made, so that an interrupted run can be resumed.
//!
//! All the marks in one folder must come from the same rules. Each mark is saved with its basis, a hash of the files,
//! options and rules that it was made from. A student whose saved mark has the current basis is not marked again when
//! an interrupted run is resumed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::grade::is_within;
use crate::cli::report::Report;
use crate::cli::{args, output};
use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::play::Overrides;
use crate::engine::rules::{self, RulesChoice};
use crate::engine::text::counted;
use crate::grader::intake::Submission;
use crate::grader::marks::{ClassEntry, Decisions, Record, Store};

/// Saves marks in the `--keep` folder. Without that option it does nothing.
pub struct MarksSaver {
    store: Option<Store>,
    /// One for each submission.
    entries: Vec<ClassEntry>,
    is_whole_class: bool,
}

impl MarksSaver {
    pub fn open(args: &args::GradeArgs) -> Result<Self> {
        if let (Some(keep), Some(class)) = (&args.keep, &args.class)
            && is_within(keep, class)
        {
            let cause = format!(
                "--keep {} would write into the class's own folder, {}",
                keep.display(),
                class.display()
            );
            return Err(Error::new(cause).help("name a folder beside it"));
        }
        if let Some(input) = args.submissions.iter().find(|input| {
            args.keep
                .as_ref()
                .is_some_and(|keep| is_within(keep, input) && is_within(input, keep))
        }) {
            return Err(
                Error::new(format!("--keep would write over {}", input.display()))
                    .help("name a folder of its own"),
            );
        }
        let store = args
            .keep
            .as_deref()
            .map(Store::open_for_writing)
            .transpose()?;
        Ok(Self {
            store,
            entries: Vec::new(),
            is_whole_class: args.only.is_empty(),
        })
    }

    /// Returns the rules to load, and the same rules under the name that students know, for the commands in their
    /// feedback. The folder's saved rules are used unless `--rules` is given.
    pub fn rules(&self, overrides: &Overrides) -> Result<(RulesChoice, RulesChoice)> {
        let Some(store) = self
            .store
            .as_ref()
            .filter(|store| overrides.rules.is_none() && store.rules().exists())
        else {
            return Ok((overrides.choice(), overrides.choice()));
        };
        let saved = store.rules().display().to_string();
        output::note(&format!("marking by the rules in {saved}"));
        let (name, mut sets) = store
            .class
            .rules
            .clone()
            .unwrap_or((saved.clone(), Vec::new()));
        sets.retain(|set| !overrides.sets.contains(set));
        sets.extend_from_slice(&overrides.sets);
        let own = Overrides {
            rules: Some(saved),
            ..overrides.clone()
        };
        Ok((
            own.choice(),
            Overrides {
                rules: Some(name),
                sets,
                ..own
            }
            .choice(),
        ))
    }

    /// Puts every submission on the class list, and saves the rules. Returns a slot for each submission, which holds a
    /// report if an interrupted earlier run has already marked it.
    pub fn begin(
        &mut self,
        choice: &RulesChoice,
        known_as: &RulesChoice,
        submissions: &[Submission],
        bases: &[Option<u64>],
        report: impl Fn(&Record) -> Report,
    ) -> Result<Vec<Option<Report>>> {
        let mut reports = vec![None; submissions.len()];
        let Some(store) = &mut self.store else {
            return Ok(reports);
        };
        let shown = rules::show(&choice.merge_seated(&Disk)?)?;
        let saved = RulesChoice::new(store.rules().to_str(), &[])
            .merge_seated(&Disk)
            .and_then(|saved| rules::show(&saved));
        // The rules are compared as YAML values, since the order of their keys does not matter.
        let unordered = |text: &str| serde_yaml::from_str::<serde_yaml::Value>(text).ok();
        let keys = unordered(&shown);
        let has_new_rules = !saved.is_ok_and(|saved| unordered(&saved) == keys);
        let mut was_stopped = false;
        for entry in &store.class.students {
            was_stopped |= entry.basis.is_some() && store.current_record(entry)?.is_none();
        }

        let with_rules =
            |basis: u64| BuildHasherDefault::<DefaultHasher>::new().hash_one((basis, &keys));
        let entry = |(submission, basis): (&Submission, &Option<u64>)| ClassEntry {
            folder: String::new(),
            input: submission.input.clone(),
            student: submission.student.clone(),
            basis: basis.map(with_rules),
        };
        self.entries = submissions.iter().zip(bases).map(entry).collect();
        store.enrol(&mut self.entries);
        if has_new_rules {
            refuse_mixed_rules(store, &self.entries)?;
            store.class.rules = Some((
                known_as.name.clone(),
                known_as
                    .sets
                    .iter()
                    .map(|set| set.spelling().to_owned())
                    .collect(),
            ));
        }
        store.begin(has_new_rules.then_some(&shown))?;
        store.repair()?;

        if was_stopped && self.is_whole_class {
            for (entry, slot) in self.entries.iter().zip(&mut reports) {
                *slot = store.current_record(entry)?.as_ref().map(&report);
            }
        }
        let count = reports.iter().flatten().count();
        if count > 0 {
            output::note(&format!(
                "carrying on: {} marked already",
                counted(count, "student was", "students were")
            ));
        }
        Ok(reports)
    }

    /// Saves the record of the submission at index `place`.
    pub fn save(&self, place: usize, mut record: Record) -> Result<()> {
        let Some(store) = &self.store else {
            return Ok(());
        };
        let entry = &self.entries[place];
        record.basis = entry.basis;
        if store.last_record(entry).is_ok_and(|last| last.is_some()) {
            record.regraded_under = Decisions::score_given(&store.folder, &record.student);
        }
        for edited in store.save(entry, &record)? {
            output::note(&format!(
                "{} has been edited, so it was left; the new one is beside it",
                edited.display()
            ));
        }
        Ok(())
    }
}

/// Refuses to change the folder's rules if some student would keep a mark that was made under the old rules.
fn refuse_mixed_rules(store: &Store, this_run: &[ClassEntry]) -> Result<()> {
    let is_regraded = |known: &ClassEntry| {
        this_run
            .iter()
            .any(|entry| entry.basis.is_some() && entry.folder == known.folder)
    };
    for entry in &store.class.students {
        if !is_regraded(entry) && store.current_record(entry)?.is_some() {
            let cause = format!(
                "{} was marked by other rules, which are in {}",
                entry.student.label(),
                store.rules().display()
            );
            return Err(Error::new(cause).help(
                "leave out --rules and --set, or grade everyone again, or --keep another folder",
            ));
        }
    }
    Ok(())
}
