// why: MLIR 22 joins the truncations and keeps nuw, which holds only of the second.
// latitude: strict
// input: 4294967296 : i64
func.func @main(%wide: i64) -> i8 {
  %half = arith.trunci %wide : i64 to i32
  %byte = arith.trunci %half overflow<nuw> : i32 to i8
  return %byte : i8
}
