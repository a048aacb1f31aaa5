//! The readers of PDDL, on the input alone and spliced into a problem: a plan that they accept
//! reads back from what is written for its moves.

#![no_main]

use gridwit::tiles::PddlProblem;
use libfuzzer_sys::fuzz_target;

const PROBLEM: [&[u8]; 2] = [
    b"(define (problem p) (:goal (at t1 a)) (:init (at t1 b) (at t2 c) (at t3 d) (empty a)
      (neighbor a b) (neighbor b a) (neighbor a c) (neighbor c a)
      (neighbor b d) (neighbor d b) (neighbor c d) (neighbor d c)",
    b"\n))",
];

fuzz_target!(|bytes: &[u8]| {
    for text in [bytes, &PROBLEM.join(bytes), &PROBLEM.concat()] {
        let read = |problem: PddlProblem| {
            assert!(problem.goal().is_met_by(problem.board()).is_ok());
            let plan = problem.read_plan(bytes)?;
            plan.illegal_action().into_iter().for_each(gridwit_fuzz::check);
            let again = problem.read_plan(problem.plan(plan.moves()).as_bytes()).unwrap();
            assert_eq!((again.moves(), again.illegal_action()), (plan.moves(), None));
            Ok(())
        };
        if let Err(error) = PddlProblem::read(text).and_then(read) {
            gridwit_fuzz::check(&error);
        }
    }
});
