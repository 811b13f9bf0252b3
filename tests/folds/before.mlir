// Each function has its transformation in after.mlir. Its name begins with what must come of it.
#map = affine_map<(d0) -> (d0)>

func.func private @use(i32)
func.func private @other(i32)
func.func private @fill(memref<2xi32>)

func.func @agree_doubling(%x: i4, %y: i4) -> i4 {
  %s = arith.addi %x, %y : i4
  %r = arith.addi %s, %s : i4
  return %r : i4
}

// Wrong on 1 of 65,536 inputs, which no constant hints at.
func.func @miscompile_needle(%x: i8, %y: i8) -> i1 {
  %false = arith.constant false
  return %false : i1
}

func.func @skipped_syntax(%x: vector<2xf32>)
    -> f32 {
  // A brace in a comment: }
  %r = spirv.Dot %x, %x : vector<2xf32> -> f32
  return %r : f32
}

func.func @skipped_caller(%x: vector<2xf32>) -> f32 {
  %r = call @skipped_syntax(%x) : (vector<2xf32>) -> f32
  return %r : f32
}

// Upstream has this op and may remove it, so it is no effect.
func.func @skipped_registered(%x: f32) -> f32 {
  %v = "spirv.CompositeConstruct"(%x, %x) : (f32, f32) -> vector<2xf32>
  return %x : f32
}

func.func private @skipped_private(%x: i32) -> i32 {
  return %x : i32
}

func.func @agree_specialised() -> i32 {
  %c = arith.constant 4 : i32
  %r = call @skipped_private(%c) : (i32) -> i32
  return %r : i32
}

func.func @skipped_removed() {
  return
}

func.func @miscompile_order(%x: i32) {
  call @use(%x) : (i32) -> ()
  call @other(%x) : (i32) -> ()
  return
}

func.func @miscompile_dropped(%x: i32) {
  "test.use"(%x) : (i32) -> ()
  return
}

func.func @miscompile_merged() -> i32 {
  %a = "test.read"() : () -> i32
  %b = "test.read"() : () -> i32
  %r = arith.subi %a, %b : i32
  return %r : i32
}

func.func @miscompile_operand() {
  %a = "test.read"() : () -> i32
  %two = arith.constant 2 : i32
  %half = arith.divsi %a, %two : i32
  call @use(%half) : (i32) -> ()
  return
}

func.func @agree_operand() {
  %a = "test.read"() : () -> i32
  %two = arith.constant 2 : i32
  %half = arith.divui %a, %two : i32
  call @use(%half) : (i32) -> ()
  return
}

// -----

func.func private @fill(memref<2xi32>)

func.func @miscompile_store(%m: memref<4xi32>, %i: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  memref.store %x, %m[%i] : memref<4xi32>
  memref.store %one, %m[%c0] : memref<4xi32>
  return
}

func.func @miscompile_forwarded(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  call @fill(%m) : (memref<2xi32>) -> ()
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}

func.func @agree_promoted(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}

func.func @miscompile_vector(%x: vector<4xi32>) -> vector<4xi32> {
  %c = arith.constant dense<[1, 1, 1, -1]> : vector<4xi32>
  %r = arith.muli %x, %c : vector<4xi32>
  return %r : vector<4xi32>
}

// The trips may come in any order.
func.func @inconclusive_parallel() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    "test.use"(%i) : (index) -> ()
    scf.reduce
  }
  return
}

// Either store may happen, so neither arm's value is the right one.
func.func @inconclusive_branch(%m: memref<i1>) {
  %true = arith.constant true
  %false = arith.constant false
  %fresh = memref.alloca() : memref<i1>
  %c = memref.load %fresh[] : memref<i1>
  scf.if %c {
    memref.store %true, %m[] : memref<i1>
  } else {
    memref.store %false, %m[] : memref<i1>
  }
  return
}
