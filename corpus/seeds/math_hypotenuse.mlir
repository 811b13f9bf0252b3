// The length of a vector, with the sign of its first part, rounded to even.
// input: -1.5 : f32
// input: 2.0 : f32
// expect: -2.0 : f32
func.func @main(%x: f32, %y: f32) -> f32 {
  %square = arith.mulf %y, %y : f32
  %sum = math.fma %x, %x, %square : f32
  %length = math.sqrt %sum : f32
  %signed = math.copysign %length, %x : f32
  %r = math.roundeven %signed : f32
  return %r : f32
}
