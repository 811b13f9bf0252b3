// The range 2, 5, 8 is open at its end.
// input: 11 : index
// expect: 15 : index
// expect: 3 : i8
func.func @main(%n: index) -> (index, i8) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : index
  %none = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %r:2 = scf.for %i = %c2 to %n step %c3 iter_args(%sum = %zero, %trips = %none) -> (index, i8) {
    %a = arith.addi %sum, %i : index
    %b = arith.addi %trips, %one : i8
    scf.yield %a, %b : index, i8
  } {note}
  scf.for %i = %c2 to %n step %c3 {
  }
  return %r#0, %r#1 : index, i8
}
// -----
// Signed, 100 to -56 is empty; unsigned, it is 100 and 150.
// expect: 0 : i8
// expect: -6 : i8
func.func @main() -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %lower = arith.constant 100 : i8
  %upper = arith.constant -56 : i8
  %step = arith.constant 50 : i8
  %s = scf.for %i = %lower to %upper step %step iter_args(%sum = %zero) -> i8 : i8 {
    %a = arith.addi %sum, %i : i8
    scf.yield %a : i8
  }
  %u = scf.for unsigned %i = %lower to %upper step %step iter_args(%sum = %zero) -> (i8) : i8 {
    %a = arith.addi %sum, %i : i8
    scf.yield %a : i8
  }
  return %s, %u : i8, i8
}
// -----
// input: 0 : index
// error: has a step that is not positive
func.func @main(%n: index) -> index {
  scf.for %i = %n to %n step %n {
  }
  return %n : index
}
// -----
// input: 100 : i8
// error: overflows on its last step
func.func @main(%n: i8) -> i8 {
  %upper = arith.constant 127 : i8
  scf.for %i = %n to %upper step %n : i8 {
  }
  return %n : i8
}
// -----
// error: has a condition that is poison
func.func @main() -> i1 {
  %p = ub.poison : i1
  scf.if %p {
  }
  return %p : i1
}
// -----
// The two regions take different values.
// input: 7 : i32
// expect: false
// expect: 12 : i32
func.func @main(%n: i32) -> (i1, i32) {
  %three = arith.constant 3 : i32
  %r:2 = scf.while (%x = %three) : (i32) -> (i1, i32) {
    %go = arith.cmpi slt, %x, %n : i32
    scf.condition(%go) %go, %x : i1, i32
  } do {
  ^bb0(%was: i1, %y: i32):
    %twice = arith.addi %y, %y : i32
    scf.yield %twice : i32
  } attributes {note}
  return %r#0, %r#1 : i1, i32
}
// -----
// The selector is not narrowed: 2^32 + 1 is no case.
// input: 4294967297 : index
// expect: 30 : i32
// expect: 20 : i32
func.func @pick(%x: index) -> i32 {
  %r = scf.index_switch %x -> i32
  case 1 {
    %a = arith.constant 10 : i32
    scf.yield %a : i32
  }
  case -2 {
    %b = arith.constant 20 : i32
    scf.yield %b : i32
  }
  default {
    %c = arith.constant 30 : i32
    scf.yield %c : i32
  }
  return %r : i32
}
func.func @main(%x: index) -> (i32, i32) {
  %m = arith.constant -2 : index
  %a = call @pick(%x) : (index) -> i32
  %b = call @pick(%m) : (index) -> i32
  return %a, %b : i32, i32
}
// -----
// MLIR 16's form. The products i * j for i and j in 1, 2 add up to 9, and the largest is 4.
// input: 3 : index
// expect: 10 : index
// expect: 4 : index
// has: scf.reduce(%
// lacks: scf.yield
func.func @main(%n: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %r:2 = scf.parallel (%i, %j) = (%c1, %c1) to (%n, %n) step (%c1, %c1) init (%c1, %c1) -> (index, index) {
    %p = arith.muli %i, %j : index
    scf.reduce(%p) : index {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }
    scf.reduce(%p) : index {
    ^bb0(%a: index, %b: index):
      %s = arith.maxsi %a, %b : index
      scf.reduce.return %s : index
    }
    scf.yield
  }
  return %r#0, %r#1 : index, index
}
// -----
// In sequence each 1 is lost; added together first, they are not.
// latitude: strict
// expect: 16777216.0 : f32
// observed: 16777218.0 : f32
// verdict: agree
func.func @main() -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %big = arith.constant 16777216.0 : f32
  %one = arith.constant 1.0 : f32
  %r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%big) -> f32 {
    scf.reduce(%one : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %r : f32
}
// -----
// A sum of integers is exact, and a difference depends on the order.
// latitude: strict
// sharpness: 0.5
// expect: 3 : index
// expect: -3 : index
func.func @main() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%c0, %c0) -> (index, index) {
    scf.reduce(%i, %i : index, index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }, {
    ^bb0(%a: index, %b: index):
      %s = arith.subi %a, %b : index
      scf.reduce.return %s : index
    }
  }
  return %r#0, %r#1 : index, index
}
// -----
// error: must have an else block if it gives results
func.func @main(%c: i1) -> i1 {
  %r = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return %r : i1
}
// -----
// error: the body must return 1 values, not 0
func.func @main(%n: index) {
  %r = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
  }
  return
}
// -----
// error: has the case 1 twice
func.func @main(%n: index) {
  scf.index_switch %n case 1 {} case 1 {} default {}
  return
}
// -----
// error: expects a region to end in 'scf.condition'
func.func @main() {
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}
// -----
// A reduction may use the values of its trip.
// expect: 3 : index
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%c0) -> index {
    scf.reduce(%c0 : index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %i : index
      scf.reduce.return %s : index
    }
  }
  return %r : index
}
