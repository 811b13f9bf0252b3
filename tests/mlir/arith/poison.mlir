// input: 127 : i8
// input: 1 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.addi %a, %b overflow<nsw> : i8
  return %r : i8
}

// -----
// input: -1 : i8
// input: 1 : i8
// latitude: strict
// observed: 0 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.addi %a, %b overflow<nsw> : i8
  return %r : i8
}

// -----
// input: -1 : i8
// input: 1 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.addi %a, %b overflow<nuw> : i8
  return %r : i8
}

// -----
// input: 127 : i8
// input: 1 : i8
// latitude: strict
// observed: -128 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.addi %a, %b overflow<nuw> : i8
  return %r : i8
}

// -----
// input: 0 : i8
// input: -128 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.subi %a, %b overflow<nsw> : i8
  return %r : i8
}

// -----
// input: 0 : i8
// input: 1 : i8
// latitude: strict
// observed: -1 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.subi %a, %b overflow<nsw> : i8
  return %r : i8
}

// -----
// input: 0 : i8
// input: 1 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.subi %a, %b overflow<nuw> : i8
  return %r : i8
}

// -----
// input: -128 : i8
// input: 1 : i8
// latitude: strict
// observed: 127 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.subi %a, %b overflow<nuw> : i8
  return %r : i8
}

// -----
// input: 64 : i8
// input: 2 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.muli %a, %b overflow<nsw> : i8
  return %r : i8
}

// -----
// input: -64 : i8
// input: 2 : i8
// latitude: strict
// observed: -128 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.muli %a, %b overflow<nsw> : i8
  return %r : i8
}

// -----
// input: -128 : i8
// input: 2 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.muli %a, %b overflow<nuw> : i8
  return %r : i8
}

// -----
// input: 64 : i8
// input: 2 : i8
// latitude: strict
// observed: -128 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.muli %a, %b overflow<nuw> : i8
  return %r : i8
}

// -----
// input: 1 : i8
// input: 7 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shli %a, %b overflow<nsw> : i8
  return %r : i8
}

// -----
// input: -1 : i8
// input: 7 : i8
// latitude: strict
// observed: -128 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shli %a, %b overflow<nsw> : i8
  return %r : i8
}

// -----
// input: 2 : i8
// input: 7 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shli %a, %b overflow<nuw> : i8
  return %r : i8
}

// -----
// input: 1 : i8
// input: 7 : i8
// latitude: strict
// observed: -128 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shli %a, %b overflow<nuw> : i8
  return %r : i8
}

// -----
// input: 0 : i8
// input: 8 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shli %a, %b : i8
  return %r : i8
}

// -----
// input: 3 : i8
// input: 7 : i8
// latitude: strict
// observed: -128 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shli %a, %b : i8
  return %r : i8
}

// -----
// input: 0 : i8
// input: -1 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shrsi %a, %b : i8
  return %r : i8
}

// -----
// input: -128 : i8
// input: 7 : i8
// latitude: strict
// observed: -1 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shrsi %a, %b : i8
  return %r : i8
}

// -----
// input: 6 : i8
// input: 2 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shrui %a, %b exact : i8
  return %r : i8
}

// -----
// input: -4 : i8
// input: 2 : i8
// latitude: strict
// observed: 63 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.shrui %a, %b exact : i8
  return %r : i8
}

// -----
// input: 7 : i8
// input: 2 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.divsi %a, %b exact : i8
  return %r : i8
}

// -----
// input: -8 : i8
// input: 2 : i8
// latitude: strict
// observed: -4 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.divsi %a, %b exact : i8
  return %r : i8
}

// -----
// input: -3 : i8
// input: 3 : i8
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.divui %a, %b exact : i8
  return %r : i8
}

// -----
// input: -1 : i8
// input: 3 : i8
// latitude: strict
// observed: 85 : i8
// verdict: agree
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.divui %a, %b exact : i8
  return %r : i8
}

// -----
// input: -1 : i64
// input: -1 : i64
// latitude: strict
// observed: 1 : i64
// verdict: inconclusive
func.func @main(%a: i64, %b: i64) -> (i64) {
  %r = arith.muli %a, %b overflow<nuw> : i64
  return %r : i64
}

// -----
// input: -1 : i64
// input: 1 : i64
// latitude: strict
// observed: -1 : i64
// verdict: agree
func.func @main(%a: i64, %b: i64) -> (i64) {
  %r = arith.muli %a, %b overflow<nuw> : i64
  return %r : i64
}

// -----
// input: 8 : i8
// latitude: strict
// observed: 1 : i4
// verdict: inconclusive
func.func @main(%a: i8) -> (i4) {
  %r = arith.trunci %a overflow<nsw> : i8 to i4
  return %r : i4
}

// -----
// input: -8 : i8
// latitude: strict
// observed: -8 : i4
// verdict: agree
func.func @main(%a: i8) -> (i4) {
  %r = arith.trunci %a overflow<nsw> : i8 to i4
  return %r : i4
}

// -----
// input: -1 : i8
// latitude: strict
// observed: 1 : i4
// verdict: inconclusive
func.func @main(%a: i8) -> (i4) {
  %r = arith.trunci %a overflow<nuw> : i8 to i4
  return %r : i4
}

// -----
// input: 15 : i8
// latitude: strict
// observed: -1 : i4
// verdict: agree
func.func @main(%a: i8) -> (i4) {
  %r = arith.trunci %a overflow<nuw> : i8 to i4
  return %r : i4
}

// -----
// input: 128.0 : f32
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: f32) -> (i8) {
  %r = arith.fptosi %a : f32 to i8
  return %r : i8
}

// -----
// input: -128.5 : f32
// latitude: strict
// observed: -128 : i8
// verdict: agree
func.func @main(%a: f32) -> (i8) {
  %r = arith.fptosi %a : f32 to i8
  return %r : i8
}

// -----
// input: -1.0 : f32
// latitude: strict
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: f32) -> (i8) {
  %r = arith.fptoui %a : f32 to i8
  return %r : i8
}

// -----
// input: 255.5 : f32
// latitude: strict
// observed: -1 : i8
// verdict: agree
func.func @main(%a: f32) -> (i8) {
  %r = arith.fptoui %a : f32 to i8
  return %r : i8
}

// -----
// input: 1 : i8
// input: 0 : i8
// error: divides by zero
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.divui %a, %b : i8
  return %r : i8
}

// -----
// input: 1 : i8
// input: 0 : i8
// error: divides by zero
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.remsi %a, %b : i8
  return %r : i8
}

// -----
// input: -128 : i8
// input: -1 : i8
// error: divides the least integer by -1
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.floordivsi %a, %b : i8
  return %r : i8
}

// -----
// input: -128 : i8
// input: -1 : i8
// error: divides the least integer by -1
func.func @main(%a: i8, %b: i8) -> (i8) {
  %r = arith.remsi %a, %b : i8
  return %r : i8
}

// -----
// input: 4 : i8
// error: divides by poison
func.func @main(%a: i8) -> (i8) {
  %p = ub.poison : i8
  %r = arith.divui %a, %p : i8
  return %r : i8
}

// -----
// A select carries only what it picks, element by element.
// input: dense<[true, false]> : tensor<2xi1>
// input: dense<[3, 4]> : tensor<2xi8>
// observed: dense<[3, 9]> : tensor<2xi8>
// verdict: agree
// sharpness: 0.5
func.func @main(%c: tensor<2xi1>, %a: tensor<2xi8>) -> (tensor<2xi8>) {
  %p = ub.poison : tensor<2xi8>
  %r = arith.select %c, %a, %p : tensor<2xi1>, tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----
// Not even a zero masks poison.
// input: 0 : i8
// observed: 1 : i8
// verdict: inconclusive
func.func @main(%a: i8) -> (i8) {
  %p = ub.poison : i8
  %r = arith.andi %a, %p : i8
  return %r : i8
}

// -----
// error: is reached
func.func @main() -> i1 {
  ub.unreachable
}

// -----
// What may be poison is poison, so this branch is undefined, and not one of two.
// input: 0.0 : f32
// latitude: strict
// observed: 3 : i8
// verdict: inconclusive
func.func @main(%a: f32) -> (i8) {
  %angle = math.acos %a : f32
  %test = arith.fptosi %angle : f32 to i1
  %one = arith.constant 1 : i8
  %r = scf.if %test -> i8 {
    scf.yield %one : i8
  } else {
    scf.yield %one : i8
  }
  return %r : i8
}

// -----
// The amount is 7 or 8.
// input: 64.0 : f32
// input: 0.5 : f32
// latitude: strict
// observed: 3 : i8
// verdict: inconclusive
func.func @main(%a: f32, %half: f32) -> (i8) {
  %root = math.powf %a, %half : f32
  %amount = arith.fptosi %root : f32 to i8
  %one = arith.constant 1 : i8
  %shifted = arith.shli %one, %amount : i8
  %test = arith.trunci %shifted : i8 to i1
  %r = scf.if %test -> i8 {
    scf.yield %one : i8
  } else {
    scf.yield %one : i8
  }
  return %r : i8
}
