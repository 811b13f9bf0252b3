func.func private @use(i32)
func.func private @other(i32)

func.func @agree_doubling(%x: i4, %y: i4) -> i4 {
  %one = arith.constant 1 : i4
  %s = arith.addi %y, %x : i4
  %r = arith.shli %s, %one : i4
  return %r : i4
}

func.func @miscompile_needle(%x: i8, %y: i8) -> i1 {
  %a = arith.constant 12345 : i16
  %b = arith.constant 20011 : i16
  %eight = arith.constant 8 : i16
  %low = arith.extui %x : i8 to i16
  %wide = arith.extui %y : i8 to i16
  %high = arith.shli %wide, %eight : i16
  %both = arith.ori %low, %high : i16
  %mixed = arith.muli %both, %a : i16
  %r = arith.cmpi eq, %mixed, %b : i16
  return %r : i1
}

func.func @skipped_registered(%x: f32) -> f32 {
  return %x : f32
}

func.func private @skipped_private(%x: i32) -> i32 {
  %c = arith.constant 4 : i32
  return %c : i32
}

func.func @agree_specialised() -> i32 {
  %c = arith.constant 0 : i32
  %r = call @skipped_private(%c) : (i32) -> i32
  return %r : i32
}

func.func @miscompile_order(%x: i32) {
  call @other(%x) : (i32) -> ()
  call @use(%x) : (i32) -> ()
  return
}

func.func @miscompile_dropped(%x: i32) {
  return
}

func.func @miscompile_merged() -> i32 {
  %a = "test.read"() : () -> i32
  %r = arith.subi %a, %a : i32
  return %r : i32
}

func.func @miscompile_operand() {
  %a = "test.read"() : () -> i32
  %one = arith.constant 1 : i32
  %half = arith.shrsi %a, %one : i32
  call @use(%half) : (i32) -> ()
  return
}

func.func @agree_operand() {
  %one = arith.constant 1 : i32
  %a = "test.read"() : () -> i32
  %half = arith.shrui %a, %one : i32
  call @use(%half) : (i32) -> ()
  return
}

// -----

func.func private @fill(memref<2xi32>)

func.func @miscompile_store(%m: memref<4xi32>, %i: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  memref.store %one, %m[%c0] : memref<4xi32>
  memref.store %x, %m[%i] : memref<4xi32>
  return
}

func.func @miscompile_forwarded(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  call @fill(%m) : (memref<2xi32>) -> ()
  return %x : i32
}

func.func @agree_promoted(%x: i32) -> i32 {
  return %x : i32
}

func.func @miscompile_vector(%x: vector<4xi32>) -> vector<4xi32> {
  return %x : vector<4xi32>
}

func.func @inconclusive_parallel() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  "test.use"(%c1) : (index) -> ()
  "test.use"(%c0) : (index) -> ()
  return
}

func.func @inconclusive_branch(%m: memref<i1>) {
  %false = arith.constant false
  memref.store %false, %m[] : memref<i1>
  return
}
