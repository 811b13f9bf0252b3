func.func @round_trip(%x: index) -> index {
  %narrow = arith.index_cast %x : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
}

func.func @add_then_subtract(%x: i8, %y: i8) -> i8 {
  %sum = arith.addi %x, %y : i8
  %r = arith.subi %sum, %y : i8
  return %r : i8
}

// -----

func.func @store_then_use(%m: memref<4xi32>, %i: index) {
  %zero = arith.constant 0 : i32
  %x = "test.read"() : () -> i32
  %y = arith.addi %x, %zero : i32
  memref.store %y, %m[%i] : memref<4xi32>
  "test.use"(%m) : (memref<4xi32>) -> ()
  return
}

func.func @first_lane(%v: vector<4xi32>) -> i32 {
  %r = spirv.CompositeExtract %v[0 : i32] : vector<4xi32>
  return %r : i32
}
