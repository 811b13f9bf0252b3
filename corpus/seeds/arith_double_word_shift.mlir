// An arithmetic right shift of 0x8765432112345678 by 36, in halves. The select hides the poison of
// the shifts that are too long.
// input: 0x87654321 : i32
// input: 0x12345678 : i32
// input: 36 : i32
// expect: -1 : i32
// expect: 0xF8765432 : i32
func.func @main(%high: i32, %low: i32, %n: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %last = arith.constant 31 : i32
  %width = arith.constant 32 : i32
  %rest = arith.subi %last, %n : i32
  %excess = arith.subi %n, %width : i32
  %doubled = arith.shli %high, %one : i32
  %carried = arith.shli %doubled, %rest : i32
  %kept = arith.shrui %low, %n : i32
  %near_low = arith.ori %kept, %carried : i32
  %near_high = arith.shrsi %high, %n : i32
  %far_low = arith.shrsi %high, %excess : i32
  %sign = arith.shrsi %high, %last : i32
  %near = arith.cmpi ult, %n, %width : i32
  %new_high = arith.select %near, %near_high, %sign : i32
  %new_low = arith.select %near, %near_low, %far_low : i32
  return %new_high, %new_low : i32, i32
}
