// A tensor and a clone keep what the buffer held when they were made.
// input: [1, 2]
// expect: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[7, 8]> : tensor<2xi32>
func.func @main(%m: memref<2xi32>) -> (tensor<2xi32>, memref<2xi32>, memref<2xi32>) {
  %new = arith.constant dense<[7, 8]> : tensor<2xi32>
  %t = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %c = bufferization.clone %m : memref<2xi32> to memref<2xi32>
  bufferization.materialize_in_destination %new in writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return %t, %c, %m : tensor<2xi32>, memref<2xi32>, memref<2xi32>
}

// -----
// The spellings of MLIR 16, 19 and 22.
// input: dense<[1, 2, 3]> : tensor<3xi32>
// expect: dense<[1, 2, 3]> : tensor<3xi32>
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main(%t: tensor<?xi32>) -> tensor<?xi32> {
  %c3 = arith.constant 3 : index
  %a = bufferization.to_memref %t : !any
  %u = bufferization.to_tensor %a : !any
  %copy = bufferization.alloc_tensor() copy(%u) : tensor<?xi32>
  %empty = bufferization.alloc_tensor(%c3) : tensor<?xi32>
  %full = bufferization.materialize_in_destination %copy in %empty : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  bufferization.dealloc_tensor %copy : tensor<?xi32>
  %b = bufferization.to_buffer %full read_only : tensor<?xi32> to memref<?xi32>
  %m = memref.alloc(%c3) : memref<?xi32>
  %v = bufferization.to_tensor %b : memref<?xi32> to tensor<?xi32>
  memref.tensor_store %v, %m : memref<?xi32>
  %r = bufferization.to_tensor %m : memref<?xi32>
  return %r : tensor<?xi32>
}

// -----
// A later tensor may be put in a buffer that is writable.
// input: [1, 2]
// observed: dense<[1, 2]> : tensor<2xi32>
// observed: dense<[5, 5]> : tensor<2xi32>
// verdict: agree
// sharpness: 0.50
func.func @main(%m: memref<2xi32>) -> (tensor<2xi32>, memref<2xi32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<2xi32> to tensor<2xi32>
  return %t, %m : tensor<2xi32>, memref<2xi32>
}

// -----
// Two names of one buffer free it once. One that is retained, by any name, passes on its ownership.
// input: dense<1> : tensor<i8>
// input: dense<2> : tensor<i8>
// input: dense<3> : tensor<i8>
// expect: true
// expect: false
// expect: dense<2> : tensor<i8>
// expect: dense<3> : tensor<i8>
func.func @main(%a: memref<i8>, %b: memref<i8>, %c: memref<i8>) -> (i1, i1, memref<i8>, memref<i8>) {
  %yes = arith.constant true
  %no = arith.constant false
  %alias = memref.cast %b : memref<i8> to memref<*xi8>
  %r:2 = bufferization.dealloc (%a, %a, %b, %c : memref<i8>, memref<i8>, memref<i8>, memref<i8>)
      if (%yes, %yes, %yes, %no) retain (%alias, %c : memref<*xi8>, memref<i8>)
  return %r#0, %r#1, %b, %c : i1, i1, memref<i8>, memref<i8>
}

// -----
// input: dense<1> : tensor<i8>
// error: uses a buffer that has been freed
func.func @main(%a: memref<i8>) -> memref<i8> {
  %yes = arith.constant true
  bufferization.dealloc (%a : memref<i8>) if (%yes)
  return %a : memref<i8>
}

// -----
// A clone may be an alias, so nothing is known once its source changes.
// input: dense<1> : tensor<i8>
// input: 2 : i8
// verdict: inconclusive
func.func @main(%m: memref<i8>, %x: i8) -> memref<i8> {
  %c = bufferization.clone %m : memref<i8> to memref<i8>
  memref.store %x, %m[] : memref<i8>
  return %c : memref<i8>
}
