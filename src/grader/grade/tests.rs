//! What is concluded about programs, tried on stand-ins.

use std::time::Duration;

use super::Grade;
use crate::analysis::cover;
use crate::analysis::explore::Survey;
use crate::disk::Disk;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::RulesChoice;
use crate::grader::marks::Assessment;
use crate::grader::steer::stand_in::StandIn;
use crate::threads;

const BIRD_TAKES_THREE: &str = "spinner.bird.amount=3";
const DOG: usize = 5;

fn assess(program: &StandIn) -> Result<Assessment> {
    let choice = &RulesChoice::new(None, &[]);
    let rules = &choice.load(&Disk)?;
    let grade = Grade {
        rules,
        choice,
        level: None,
        mixes: cover::mixes(rules),
        time: Duration::from_secs(10),
    };
    threads::alone(|| grade.assess(program, &Survey::new(&mut Game::new(rules)?)?))?
}

fn codes(assessment: &Assessment) -> Vec<String> {
    let findings = assessment.findings.iter();
    findings.map(|finding| finding.code.to_string()).collect()
}

#[test]
fn a_right_program_is_steered_and_has_no_findings() {
    let by_remainder = |number| number % 7;
    let by_scaling = |number: u64| (number * 7) >> 31;
    let backwards = |number| 6 - number % 7;
    for face_of in [by_remainder, by_scaling, backwards] {
        let assessment = assess(&StandIn {
            face_of,
            ..StandIn::new(&[])
        })
        .unwrap();
        assert!(assessment.steered);
        assert_eq!(codes(&assessment), [""; 0]);
    }
}

#[test]
fn one_broken_rule_is_one_finding() {
    let assessment = assess(&StandIn::new(&[BIRD_TAKES_THREE])).unwrap();
    assert_eq!(codes(&assessment), ["wrong-total-take"]);
    assert_eq!(assessment.credit.working, 1.0);
}

#[test]
fn a_face_that_no_number_gives_is_the_spinners_fault() {
    let face_of = |number| number % 6;
    let assessment = assess(&StandIn {
        face_of,
        ..StandIn::new(&[])
    })
    .unwrap();
    assert_eq!(codes(&assessment), ["missing-face"]);
}

#[test]
fn a_rare_crash_leaves_most_of_the_credit() {
    let crashes_on = Some((DOG, 9));
    let assessment = assess(&StandIn {
        crashes_on,
        ..StandIn::new(&[])
    })
    .unwrap();
    assert_eq!(codes(&assessment), ["crash"]);
    assert!((0.9..1.0).contains(&assessment.credit.working));
}

#[test]
fn a_program_with_its_own_generator_is_watched() {
    let watched = |changes| {
        assess(&StandIn {
            has_own_generator: true,
            ..StandIn::new(changes)
        })
        .unwrap()
    };
    let right = watched(&[]);
    assert!(!right.steered);
    assert_eq!(codes(&right), ["unchecked"]);
    assert_eq!(
        codes(&watched(&[BIRD_TAKES_THREE])),
        ["wrong-total-take", "unchecked"]
    );
}

#[test]
fn a_watched_game_that_cannot_be_read_is_dropped_and_not_charged() {
    let assessment = assess(&StandIn {
        has_own_generator: true,
        babbles_on: Some(20),
        ..StandIn::new(&[])
    })
    .unwrap();
    assert_eq!(codes(&assessment), ["unchecked"]);
}

#[test]
fn another_number_of_players_goes_to_a_person() {
    let error = assess(&StandIn::new(&["seats=3"])).err().unwrap();
    assert!(error.advice().is_some(), "{error}");
}
