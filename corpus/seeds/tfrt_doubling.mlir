// A value that is doubled four times.
// input: 3 : i32
// expect: 48 : i32
func.func @main(%x: i32) -> i32 {
  %count = tfrt.constant.i32 4
  %r = tfrt.repeat.i32 %count, %x : i32 {
    %twice = "tfrt_test.async_add.i32"(%x, %x) : (i32, i32) -> i32
    tfrt.return %twice : i32
  }
  return %r : i32
}
