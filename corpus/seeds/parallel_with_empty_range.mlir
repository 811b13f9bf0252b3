// why: The inner range is empty, so the long outer one must not be run through.
// input: 0 : index
// expect: 1.0 : f32
func.func @main(%none: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %long = arith.constant 1000000000000000000 : index
  %one = arith.constant 1.0 : f32
  %0 = scf.parallel (%i, %j) = (%c0, %c0) to (%long, %none) step (%c1, %c1) init (%one) -> (f32) {
    scf.reduce(%one : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  return %0 : f32
}
