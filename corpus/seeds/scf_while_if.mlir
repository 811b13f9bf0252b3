// The steps that Collatz's sequence takes from 6 to 1.
// input: 6 : i32
// expect: 8 : i32
func.func @main(%start: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %r:2 = scf.while (%n = %start, %steps = %zero) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sgt, %n, %one : i32
    scf.condition(%more) %n, %steps : i32, i32
  } do {
  ^bb0(%n: i32, %steps: i32):
    %odd = arith.trunci %n : i32 to i1
    %next = scf.if %odd -> i32 {
      %tripled = arith.muli %n, %three : i32
      %up = arith.addi %tripled, %one : i32
      scf.yield %up : i32
    } else {
      %half = arith.shrui %n, %one : i32
      scf.yield %half : i32
    }
    %counted = arith.addi %steps, %one : i32
    scf.yield %next, %counted : i32, i32
  }
  return %r#1 : i32
}
