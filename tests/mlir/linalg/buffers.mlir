// input: [[1.0, 2.0], [3.0, 4.0]]
// expect: [[8.0, 11.0], [16.0, 23.0]]
// expect: [[[1.0, 2.0]], [[3.0, 4.0]]]
// expect: [[0.5, 0.5], [0.5, 0.5]]
!b = memref<2x2xf32>
func.func @main(%a: !b) -> (!b, memref<2x1x2xf32>, !b) {
  %one = arith.constant 1.0 : f32
  %c = memref.alloc() : !b
  %soft = memref.alloc() : !b
  %packed = memref.alloc() : memref<2x1x2xf32>
  linalg.fill ins(%one : f32) outs(%c : !b)
  linalg.softmax dimension(1) ins(%c : !b) outs(%soft : !b)
  linalg.matmul ins(%a, %a : !b, !b) outs(%c : !b)
  linalg.pack %a inner_dims_pos = [1] inner_tiles = [2] into %packed : !b -> memref<2x1x2xf32>
  return %c, %packed, %soft : !b, memref<2x1x2xf32>, !b
}

// -----
// An op may update a view in place, and read another part of the same buffer.
// input: [1, 2, 3, 4]
// expect: [3, 2, 7, 4]
func.func @main(%a: memref<4xi32>) -> memref<4xi32> {
  %even = memref.subview %a[0] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2]>>
  %odd = memref.subview %a[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  linalg.add ins(%even, %odd : memref<2xi32, strided<[2]>>, memref<2xi32, strided<[2], offset: 1>>) outs(%even : memref<2xi32, strided<[2]>>)
  return %a : memref<4xi32>
}

// -----
// But one point of its parallel loops may not read what another writes.
// input: [[1, 2], [3, 4]]
// error: has a race
func.func @main(%a: memref<2x2xi32>) -> memref<2x2xi32> {
  linalg.transpose ins(%a : memref<2x2xi32>) outs(%a : memref<2x2xi32>) permutation = [1, 0]
  return %a : memref<2x2xi32>
}

// -----
// input: dense<[1, 2]> : tensor<2xi32>
// error: has operands of unsuited shapes
func.func @main(%a: memref<?xi32>) {
  %b = memref.alloc() : memref<3xi32>
  linalg.copy ins(%a : memref<?xi32>) outs(%b : memref<3xi32>)
  return
}

// -----
// error: must have just the dynamic sizes that the first has
func.func @main(%a: memref<?x2xi32>, %b: memref<2x3xi32>) {
  linalg.transpose ins(%a : memref<?x2xi32>) outs(%b : memref<2x3xi32>) permutation = [1, 0]
  return
}

// -----
// A reduction into its own input: the second term is read before the first is added, or after.
// input: dense<[1, 2]> : tensor<2xi32>
// observed: 5 : i32
// verdict: inconclusive
func.func @main(%a: memref<2xi32>) -> i32 {
  %last = memref.subview %a[1] [1] [1] : memref<2xi32> to memref<i32, strided<[], offset: 1>>
  linalg.reduce { arith.addi } ins(%a : memref<2xi32>) outs(%last : memref<i32, strided<[], offset: 1>>) dimensions = [0]
  %r = memref.load %last[] : memref<i32, strided<[], offset: 1>>
  return %r : i32
}
