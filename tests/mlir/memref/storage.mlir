// A global keeps what is stored from one call to the next.
// expect: 12 : i32
memref.global "private" @count : memref<i32> = dense<2>
memref.global "private" constant @steps : memref<2xi32> = dense<[3, 5]>
func.func private @bump() -> i32 {
  %count = memref.get_global @count : memref<i32>
  %steps = memref.get_global @steps : memref<2xi32>
  %old = memref.load %count[] : memref<i32>
  %step = affine.load %steps[1] : memref<2xi32>
  %new = arith.addi %old, %step : i32
  memref.store %new, %count[] : memref<i32>
  return %new : i32
}
func.func @main() -> i32 {
  %0 = func.call @bump() : () -> i32
  %1 = func.call @bump() : () -> i32
  return %1 : i32
}

// -----
// error: the module does not say what the global holds
memref.global @elsewhere : memref<i32>
func.func @main() {
  %0 = memref.get_global @elsewhere : memref<i32>
  return
}

// -----
// What realloc adds is poison.
// input: [1, 2]
// observed: dense<[1, 2, 77, 78]> : tensor<4xi8>
// verdict: agree
// sharpness: 0.50
func.func @main(%m: memref<2xi8>) -> memref<4xi8> {
  %more = memref.realloc %m : memref<2xi8> to memref<4xi8>
  return %more : memref<4xi8>
}

// -----
// Only the pages that are written take room.
// expect: 7.0 : f64
func.func @main() -> f64 {
  %seven = arith.constant 7.0 : f64
  %m = memref.alloc() : memref<4096x1024x1024xf64>
  affine.store %seven, %m[4000, 1000, 1023] : memref<4096x1024x1024xf64>
  %v = affine.load %m[4000, 1000, 1023] : memref<4096x1024x1024xf64>
  return %v : f64
}

// -----
// A copy that runs backwards across pages.
// input: [1, 2, 3]
// expect: 2 : i16
// expect: 3 : i16
!back = memref<3xi16, strided<[-700], offset: 2100>>
func.func @main(%few: memref<3xi16>) -> (i16, i16) {
  %m = memref.alloc() : memref<3000xi16>
  %back = memref.subview %m[2100] [3] [-700] : memref<3000xi16> to !back
  memref.copy %few, %back : memref<3xi16> to !back
  %a = affine.load %m[1400] : memref<3000xi16>
  %b = affine.load %m[700] : memref<3000xi16>
  return %a, %b : i16, i16
}

// -----
// input: dense<-2> : tensor<i8>
// expect: -2 : i8
// expect: 3 : i8
// expect: 3 : i8
// expect: 36 : i8
func.func @main(%m: memref<i8>) -> (i8, i8, i8, i8) {
  %three = arith.constant 3 : i8
  %a = memref.atomic_rmw minu %three, %m[] : (i8, memref<i8>) -> i8
  %b = memref.atomic_rmw maxs %a, %m[] : (i8, memref<i8>) -> i8
  %c = memref.atomic_rmw addi %three, %m[] : (i8, memref<i8>) -> i8
  %d = memref.generic_atomic_rmw %m[] : memref<i8> {
  ^bb0(%old: i8):
    %square = arith.muli %old, %old : i8
    memref.atomic_yield %square : i8
  }
  %e = memref.alloca_scope -> i8 {
    %v = memref.load %m[] : memref<i8>
    memref.alloca_scope.return %v : i8
  }
  return %a, %b, %c, %e : i8, i8, i8, i8
}

// -----
// The stride is that of the slower memory.
// input: [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
// expect: dense<[[4, 5], [7, 8]]> : tensor<2x2xi32>
func.func @main(%m: memref<3x3xi32>) -> memref<2x2xi32, 1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %fast = memref.alloc() : memref<2x2xi32, 1>
  %tag = memref.alloc() : memref<1xi32>
  memref.prefetch %m[%c4, %c4], read, locality<3>, data : memref<3x3xi32>
  memref.dma_start %m[%c1, %c1], %fast[%c0, %c0], %c4, %tag[%c0], %c3, %c2 : memref<3x3xi32>, memref<2x2xi32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %fast : memref<2x2xi32, 1>
}

// -----
// input: [1, 2, 3]
// verdict: inconclusive
func.func @main(%m: memref<3xi8>) -> memref<3xi8> {
  %a = memref.subview %m[0] [2] [1] : memref<3xi8> to memref<2xi8, strided<[1]>>
  %b = memref.subview %m[1] [2] [1] : memref<3xi8> to memref<2xi8, strided<[1], offset: 1>>
  memref.copy %a, %b : memref<2xi8, strided<[1]>> to memref<2xi8, strided<[1], offset: 1>>
  return %m : memref<3xi8>
}

// -----
// Two parts of one buffer that interleave do not overlap.
// input: [1, 2, 3, 4]
// observed: dense<[1, 1, 3, 3]> : tensor<4xi8>
// verdict: agree
func.func @main(%m: memref<4xi8>) -> memref<4xi8> {
  %a = memref.subview %m[0] [2] [2] : memref<4xi8> to memref<2xi8, strided<[2]>>
  %b = memref.subview %m[1] [2] [2] : memref<4xi8> to memref<2xi8, strided<[2], offset: 1>>
  memref.copy %a, %b : memref<2xi8, strided<[2]>> to memref<2xi8, strided<[2], offset: 1>>
  return %m : memref<4xi8>
}
