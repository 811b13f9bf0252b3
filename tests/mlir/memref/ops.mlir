// A store shows through every name of its buffer: a cast, a block argument, a callee's argument.
// input: 5 : i32
// input: 2 : index
// expect: 12 : i32
// expect: 2 : index
func.func private @bump(%m: memref<?xi32>, %i: index) {
  %seven = arith.constant 7 : i32
  %v = memref.load %m[%i] : memref<?xi32>
  %w = arith.addi %v, %seven : i32
  memref.store %w, %m[%i] : memref<?xi32>
  return
}
func.func @main(%x: i32, %n: index) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc(%n) {alignment = 64 : i64} : memref<?xi32>
  %fixed = memref.cast %m : memref<?xi32> to memref<2xi32>
  memref.store %x, %fixed[%c1] : memref<2xi32>
  cf.br ^next(%m : memref<?xi32>)
^next(%same: memref<?xi32>):
  func.call @bump(%same, %c1) : (memref<?xi32>, index) -> ()
  %r = memref.load %fixed[%c1] : memref<2xi32>
  %size = memref.dim %m, %c0 : memref<?xi32>
  memref.dealloc %m : memref<?xi32>
  return %r, %size : i32, index
}

// -----
// A select gives the buffer itself, and a copy does not.
// input: false
// input: [1.0, 2.0]
// expect: dense<[1.0, 2.0]> : tensor<2xf32>
// expect: dense<[9.0, 2.0]> : tensor<2xf32>
func.func @main(%c: i1, %a: memref<2xf32>) -> (memref<2xf32>, memref<2xf32, 1>) {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9.0 : f32
  %b = memref.alloc() : memref<2xf32, 1>
  %other = memref.alloca() : memref<2xf32, 1>
  memref.copy %a, %b : memref<2xf32> to memref<2xf32, 1>
  %s = arith.select %c, %other, %b : memref<2xf32, 1>
  memref.store %nine, %s[%c0] : memref<2xf32, 1>
  return %a, %b : memref<2xf32>, memref<2xf32, 1>
}

// -----
// What was never written may be anything, and its neighbour may not.
// observed: dense<[4, 77]> : tensor<2xi8>
// verdict: miscompile
// sharpness: 0.50
func.func @main() -> memref<2xi8> {
  %c0 = arith.constant 0 : index
  %three = arith.constant 3 : i8
  %m = memref.alloc() : memref<2xi8>
  memref.store %three, %m[%c0] : memref<2xi8>
  return %m : memref<2xi8>
}

// -----
// error: uses a buffer that has been freed
func.func @main() -> i8 {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  %v = memref.load %m[] : memref<i8>
  return %v : i8
}

// -----
// error: has the index 2, which is out of range
func.func @main() -> i8 {
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<2xi8>
  %v = memref.load %m[%c2] : memref<2xi8>
  return %v : i8
}

// -----
// error: misfold does not compute on memref<2xi128>
func.func @main() -> i128 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi128>
  %v = memref.load %m[%c0] : memref<2xi128>
  return %v : i128
}

// -----
// error: needs an element of
func.func @main(%m: memref<i8>, %v: i16) {
  "memref.store"(%v, %m) : (i16, memref<i8>) -> ()
  return
}

// -----
// Two loads with a store between them are not one.
// pipeline: cse,canonicalize,sccp
// input: dense<1> : tensor<i8>
// expect: 3 : i8
func.func @main(%m: memref<i8>) -> i8 {
  %two = arith.constant 2 : i8
  %a = memref.load %m[] : memref<i8>
  memref.store %two, %m[] : memref<i8>
  %b = memref.load %m[] : memref<i8>
  %r = arith.addi %a, %b : i8
  return %r : i8
}
