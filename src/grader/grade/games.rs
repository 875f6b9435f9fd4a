//! Plays the planned games through a program, and *charges* each mistake: records a finding for it, with a minimal game
//! that shows it.

use super::evidence::Evidence;
use super::judge::{self, Judgement};
use super::{TestPlan, doubt, failure, spare_numbers};
use crate::analysis::cover::{self, PlannedGame, minimise};
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::rules::Role;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::steer::{Driver, PlannedRun, Steering};

/// How many games at each table are played up to a computer's first *free choice*: a question at which its strategy
/// allows several answers.
const FREE_CHOICES_TRIED: u64 = 3;

/// How many extra draws a computer is given, in case it makes a free choice at random.
const DRAWS_FOR_A_CHOICE: usize = 2;

const MAY_BE_MORE: &str = "other test games go wrong in other places, so there may be a second mistake; test again once this one is mended";

pub struct GameTests<'a, 'd, 'p, 'e> {
    driver: &'a mut Driver<'d, 'p>,
    steering: &'a mut Steering,
    evidence: &'a mut Evidence<'e>,
    /// The games that went as they should, with no spare numbers.
    passed: Vec<PlannedGame>,
}

impl<'a, 'd, 'p, 'e> GameTests<'a, 'd, 'p, 'e> {
    pub fn new(
        driver: &'a mut Driver<'d, 'p>,
        steering: &'a mut Steering,
        evidence: &'a mut Evidence<'e>,
    ) -> Self {
        Self {
            driver,
            steering,
            evidence,
            passed: Vec::new(),
        }
    }

    /// Runs all the tests. Returns the game with most draws, which is used to check how the program seeds its
    /// generator.
    pub fn run(mut self, plan: &TestPlan) -> Result<PlannedGame> {
        let mut games = self.games(plan)?;
        games.sort_by_key(|planned| planned.draws.len());
        self.play_all(plan, &games)?;
        for planned in cover::with_unusual_answers(&mut self.driver.game, &games)? {
            self.try_unusual_answer(&planned)?;
        }
        self.try_second_games()?;
        self.try_free_choices(plan)?;
        games
            .pop()
            .ok_or_else(|| Error::new("no game could be planned for it").help("try it by hand"))
    }

    /// Returns the games to play. A race has been judged already, and needs only one short game at the first table and
    /// at each table with another number of seats.
    fn games(&mut self, plan: &TestPlan) -> Result<Vec<PlannedGame>> {
        let can_play = |part: &PlannedGame| self.steering.can_play(part);
        if let Steering::Race(_) = self.steering {
            let mut games = Vec::new();
            for (place, table) in plan.tables.iter().enumerate() {
                if place == 0 || table.seat_count() != plan.rules.seat_count() {
                    let start = PlannedGame::start(&mut self.driver.game, table)?;
                    games.push(cover::shortest_ending(
                        &mut self.driver.game,
                        start,
                        &can_play,
                    )?);
                }
            }
            return Ok(games);
        }
        let games = plan.games()?;
        if games.iter().all(can_play) {
            Ok(games)
        } else {
            plan.games_within(&can_play)
        }
    }

    fn play_all(&mut self, plan: &TestPlan, games: &[PlannedGame]) -> Result<()> {
        let is_race = matches!(self.steering, Steering::Race(_));
        let (mut planned_draws, mut lost_draws) = (0, 0);
        let mut with_other_steps = Vec::new();
        for planned in games {
            let has_fault = self.evidence.has_fault();
            if is_race && (has_fault || planned.table.seat_count() == plan.rules.seat_count()) {
                if !has_fault {
                    self.passed.push(planned.clone());
                }
                continue;
            }
            let judgement = self.play(planned)?;
            let is_doubtful = judgement.fault.is_none() && judgement.has_other_steps;
            if !is_doubtful {
                self.charge_format(planned, &judgement)?;
            }
            planned_draws += planned.draws.len();
            match &judgement.fault {
                None => self.note_pass(planned, &judgement)?,
                // One broken rule shows in many ways, which cannot be distinguished from a second broken rule.
                Some(fault)
                    if fault.kind == FindingKind::Rules
                        && self.evidence.has_kind(FindingKind::Rules) =>
                {
                    self.hint_at_another_mistake(fault)
                }
                Some(fault) => {
                    if fault.kind == FindingKind::Run {
                        lost_draws += planned
                            .draws
                            .len()
                            .saturating_sub(judgement.played.run.tokens_taken())
                            .max(1);
                    }
                    self.charge(planned, fault)?;
                }
            }
            if is_doubtful {
                with_other_steps.push((planned, judgement));
            }
        }
        // A broken rule can move or drop a line without changing a total. That is format only if no rule is broken.
        if !self.evidence.has_kind(FindingKind::Rules) {
            for (planned, judgement) in &with_other_steps {
                self.charge_format(planned, judgement)?;
            }
        }
        if lost_draws > 0 {
            self.evidence.assessment.credit.working =
                (1.0 - lost_draws as f64 / planned_draws.max(1) as f64).max(0.0);
        }
        Ok(())
    }

    /// Adds a hint to the broken rule that was charged, if the uncharged `fault` seems to be about another rule.
    fn hint_at_another_mistake(&mut self, fault: &Finding) {
        for charged in &mut self.evidence.assessment.findings {
            if charged.kind == FindingKind::Rules && charged.rule != fault.rule {
                charged.help.get_or_insert(MAY_BE_MORE.to_owned());
            }
        }
    }

    fn play(&mut self, planned: &PlannedGame) -> Result<Judgement> {
        self.evidence.assessment.games += 1;
        judge::play(self.driver, self.steering, planned)
    }

    fn note_pass(&mut self, planned: &PlannedGame, judgement: &Judgement) -> Result<()> {
        if !self.steering.counts_draws() {
            // Draws cannot be counted here, so only the lines show that the rules were kept. At least half of the turns
            // must therefore be recognised.
            let turns = self
                .driver
                .read(&judgement.played, Some(&planned.inputs))?
                .turns;
            let followed = turns
                .iter()
                .filter(|turn| turn.is_confirmed || turn.is_recognised);
            if 2 * followed.count() < turns.len() {
                return Err(Error::new(
                    "too few of its lines are in the rules' words to follow its games",
                )
                .help("try it by hand"));
            }
        }
        if planned.is_over() {
            for finding in failure::afterwards(&judgement.played)? {
                self.evidence.cite(finding, &judgement.played);
            }
        }
        // A spare number at the end of one game would be taken from the next.
        if !judgement.has_spare_numbers {
            self.passed.push(planned.clone());
        }
        Ok(())
    }

    fn charge(&mut self, planned: &PlannedGame, fault: &Finding) -> Result<()> {
        if self.evidence.has(fault) {
            return Ok(());
        }
        let (shortest, judgement) = self.first_faulty_part(planned)?;
        let Some(fault) = judgement.fault.clone() else {
            return Err(
                Error::new("the same random numbers do not always give it the same game")
                    .help("look for a variable that is never set"),
            );
        };
        if fault.kind == FindingKind::Rules {
            spare_numbers::rule_out_a_wasted_number(self.driver, self.steering, &shortest)?;
        }
        let same_fault = |judgement: &Judgement| {
            judgement
                .fault
                .clone()
                .filter(|again| again.code == fault.code)
        };
        let (minimal, fault, judgement) =
            self.minimal(shortest, fault.clone(), judgement, &same_fault)?;
        doubt::rule_out(self.driver, self.steering, &minimal, &judgement.played)?;
        self.evidence
            .cite_with_log(fault, &judgement.played, &minimal, &mut self.driver.game)
    }

    /// Finds by binary search the shortest prefix of a game's choices that goes wrong.
    fn first_faulty_part(&mut self, planned: &PlannedGame) -> Result<(PlannedGame, Judgement)> {
        let (mut fewest, mut most) = (0, planned.choices.len());
        while fewest < most {
            let count = fewest.midpoint(most);
            let part = planned.first_choices(&mut self.driver.game, count)?;
            if judge::play(self.driver, self.steering, &part)?
                .fault
                .is_some()
            {
                most = count;
            } else {
                fewest = count + 1;
            }
        }
        let part = planned.first_choices(&mut self.driver.game, most)?;
        let judgement = judge::play(self.driver, self.steering, &part)?;
        Ok((part, judgement))
    }

    /// Shrinks a game while `shows` still returns a finding for it.
    fn minimal(
        &mut self,
        planned: PlannedGame,
        finding: Finding,
        judgement: Judgement,
        shows: &dyn Fn(&Judgement) -> Option<Finding>,
    ) -> Result<(PlannedGame, Finding, Judgement)> {
        // A game with listed draws needs a new process, and a hang or a flood is slower still, so those are not shrunk.
        if !self.steering.counts_draws() || finding.is(&Code::HANG) || finding.is(&Code::FLOOD) {
            return Ok((planned, finding, judgement));
        }
        let mut game = Game::new(&planned.table.rules)?;
        let (minimal, (finding, judgement)) =
            minimise(&mut game, planned, (finding, judgement), |shorter| {
                if shorter.first_free_choice.is_some() || !self.steering.can_play(shorter) {
                    return Ok(None);
                }
                let judgement = judge::play(self.driver, self.steering, shorter)?;
                Ok(shows(&judgement).map(|finding| (finding, judgement)))
            })?;
        Ok((minimal, finding, judgement))
    }

    fn charge_format(&mut self, planned: &PlannedGame, judgement: &Judgement) -> Result<()> {
        for finding in &judgement.format {
            if self.evidence.has(finding) {
                continue;
            }
            let shows = |again: &Judgement| {
                again
                    .format
                    .iter()
                    .find(|other| other.code == finding.code)
                    .cloned()
            };
            // Prefixes of doubling length are tried first, since most mistakes of wording show early.
            let mut count = 0;
            loop {
                let part = planned.first_choices(&mut self.driver.game, count)?;
                let again = judge::play(self.driver, self.steering, &part)?;
                if let Some(shown) = shows(&again) {
                    let (minimal, shown, again) = self.minimal(part, shown, again, &shows)?;
                    self.evidence.cite_with_log(
                        shown,
                        &again.played,
                        &minimal,
                        &mut self.driver.game,
                    )?;
                    break;
                } else if count >= planned.choices.len() {
                    self.evidence.cite(finding.clone(), &judgement.played);
                    break;
                }
                count = 2 * count + 1;
            }
        }
        Ok(())
    }

    /// Plays a game that has an unusual answer. A finding counts only if the same game goes well without that answer.
    fn try_unusual_answer(&mut self, planned: &PlannedGame) -> Result<()> {
        let usual = PlannedGame::of_inputs(&mut self.driver.game, &planned.table, &planned.inputs)?;
        let control = judge::play(self.driver, self.steering, &usual)?;
        if let Some(fault) = &control.fault {
            // Points are given only for what was tried, so the question may not be passed over without a reason.
            if self.evidence.has_fault() {
                return Ok(());
            }
            let cause = format!(
                "its bad answers could not be tried, since in {}",
                fault.message
            );
            return Err(Error::new(cause).help("try it by hand"));
        }
        let Judgement {
            played,
            fault,
            format,
            ..
        } = self.play(planned)?;
        let is_about_the_answer =
            |finding: &Finding| finding.found.is_none() && finding.expected.is_none();
        if fault.is_some() {
            doubt::rule_out(self.driver, self.steering, planned, &played)?;
        }
        if let Some(finding) = fault.or(format.into_iter().find(is_about_the_answer)) {
            self.evidence
                .cite_with_log(finding, &played, planned, &mut self.driver.game)?;
        }
        Ok(())
    }

    /// Plays a long game that passed and then the shortest in one run, since scores are often not reset in between.
    /// Whose turn is left over depends on who won, so this is done for each ending.
    fn try_second_games(&mut self) -> Result<()> {
        let mut finished = std::mem::take(&mut self.passed);
        finished.retain(|planned| planned.is_over() && planned.table.rules.asks(Role::AskAgain));
        let mut endings = Vec::new();
        for first in finished.iter().rev() {
            if endings.contains(&first.state.ending()) {
                continue;
            }
            endings.push(first.state.ending());
            let has_same_players = |it: &&PlannedGame| it.table.kinds() == first.table.kinds();
            self.try_second_game(
                first,
                finished.iter().find(has_same_players).unwrap_or(first),
            )?;
        }
        Ok(())
    }

    fn try_second_game(&mut self, first: &PlannedGame, second: &PlannedGame) -> Result<()> {
        self.evidence.assessment.games += 1;
        let run = PlannedRun::of(first).then(second);
        // The second game may be set up by other code, with draws of its own that roll no die.
        if let Steering::Draws(map) = self.steering {
            map.ignore_new_sites(self.driver, &run)?;
        }
        let both = self.steering.play(self.driver, &run)?;
        // A program that never offers another game has been charged for that missing line.
        let Some(played) = both.second_game() else {
            return Ok(());
        };
        let Judgement {
            played,
            fault: Some(fault),
            ..
        } = judge::judge(self.driver, self.steering, second, played)?
        else {
            return Ok(());
        };
        doubt::rule_out(self.driver, self.steering, second, &played)?;
        let rules = &second.table.rules;
        let finding = Finding {
            code: Code::SECOND_GAME.to_string(),
            message: format!("in a second game, {}", fault.message),
            rule: rules.messages[Role::AskAgain.id()].rule_for(rules, second.state.seat()),
            help: Some(
                "a new game starts just as the first did; when it begins, set everything back: the scores, and whose turn it is"
                    .to_owned(),
            ),
            ..fault
        };
        self.evidence.cite(finding, &played);
        Ok(())
    }

    /// Checks that where a computer's strategy allows several answers, what the program prints fits one of them.
    fn try_free_choices(&mut self, plan: &TestPlan) -> Result<()> {
        if self.evidence.has_kind(FindingKind::Rules) || plan.survey.answers.is_empty() {
            return Ok(());
        }
        for table in &plan.tables {
            for seed in 0..FREE_CHOICES_TRIED {
                let can_play = |part: &PlannedGame| self.steering.can_play(part);
                let start = PlannedGame::start(&mut self.driver.game, table)?;
                let whole = cover::random_game(&mut self.driver.game, &start, &can_play, seed)?;
                if let Some(count) = whole.first_free_choice {
                    let before = whole.first_choices(&mut self.driver.game, count)?;
                    self.try_free_choice(&before)?;
                }
            }
        }
        Ok(())
    }

    fn try_free_choice(&mut self, before: &PlannedGame) -> Result<()> {
        let mut run = PlannedRun::of(before);
        run.draws
            .extend(before.draws.iter().rev().take(DRAWS_FOR_A_CHOICE).cloned());
        self.evidence.assessment.games += 1;
        let played = self.steering.play(self.driver, &run)?;
        let mut faults = Vec::new();
        for option in before.options(&mut self.driver.game)? {
            let mut after = before.clone();
            after.play(&mut self.driver.game, option)?;
            let findings = self.driver.read(&played, Some(&after.inputs))?.findings;
            let Some(fault) = findings
                .into_iter()
                .find(|finding| finding.kind == FindingKind::Rules)
            else {
                return Ok(());
            };
            faults.push(fault);
        }
        if let Some(fault) = faults.into_iter().max_by_key(|fault| fault.line) {
            doubt::rule_out(self.driver, self.steering, before, &played)?;
            self.evidence.cite(fault, &played);
        }
        Ok(())
    }
}
