// Sizes that do not fit at run time are never judged, even if the count of elements is right.
// input: dense<1> : tensor<2x6xi32>
// verdict: inconclusive
func.func @main(%x: tensor<?x?xi32>) -> tensor<3x2x2xi32> {
  %0 = tensor.expand_shape %x [[0], [1, 2]] output_shape [3, 2, 2] : tensor<?x?xi32> into tensor<3x2x2xi32>
  return %0 : tensor<3x2x2xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// input: 3 : index
// error: groups do not multiply
func.func @main(%x: tensor<?x?xi32>, %n: index) -> tensor<?x2x2xi32> {
  %0 = tensor.expand_shape %x [[0], [1, 2]] output_shape [%n, 2, 2] : tensor<?x?xi32> into tensor<?x2x2xi32>
  return %0 : tensor<?x2x2xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// input: 2 : index
// expect: dense<1> : tensor<2x3x2xi32>
func.func @main(%x: tensor<?x?xi32>, %n: index) -> tensor<?x3x2xi32> {
  %0 = tensor.expand_shape %x [[0], [1, 2]] output_shape [%n, 3, 2] : tensor<?x?xi32> into tensor<?x3x2xi32>
  return %0 : tensor<?x3x2xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// verdict: inconclusive
func.func @main(%x: tensor<?x?xi32>) -> tensor<?x?x4xi32> {
  %0 = tensor.expand_shape %x [[0], [1, 2]] : tensor<?x?xi32> into tensor<?x?x4xi32>
  return %0 : tensor<?x?x4xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// verdict: inconclusive
func.func @main(%x: tensor<?x?xi32>) -> tensor<6x2xi32> {
  %0 = tensor.cast %x : tensor<?x?xi32> to tensor<6x2xi32>
  return %0 : tensor<6x2xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// input: dense<[4, 3]> : tensor<2xindex>
// verdict: inconclusive
func.func @main(%x: tensor<?x?xi32>, %s: tensor<2xindex>) -> tensor<3x?xi32> {
  %0 = tensor.reshape %x(%s) : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<3x?xi32>
  return %0 : tensor<3x?xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// input: dense<[-4, -3]> : tensor<2xindex>
// verdict: inconclusive
func.func @main(%x: tensor<?x?xi32>, %s: tensor<2xindex>) -> tensor<?x?xi32> {
  %0 = tensor.reshape %x(%s) : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// error: is incompatible with
func.func @main(%x: tensor<?x?xi32>) -> tensor<10xi32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xi32> into tensor<10xi32>
  return %0 : tensor<10xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// verdict: inconclusive
func.func @main(%x: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = linalg.matmul ins(%x, %x : tensor<?x?xi32>, tensor<?x?xi32>) outs(%x : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// verdict: inconclusive
func.func @main(%x: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = linalg.transpose ins(%x : tensor<?x?xi32>) outs(%x : tensor<?x?xi32>) permutation = [1, 0]
  return %0 : tensor<?x?xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// input: dense<1> : tensor<6x2xi32>
// error: requires compatible types
func.func @main(%x: tensor<?x?xi32>, %y: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = arith.addi %x, %y : tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// input: dense<1> : tensor<6x2xi32>
// error: may differ only in
func.func @main(%x: tensor<?x?xi32>, %y: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = tensor.concat dim(0) %x, %y : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// error: is incompatible with
func.func @main(%x: tensor<?x?xi32>) -> tensor<3x6xi32> {
  %0 = tensor.concat dim(0) %x, %x : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<3x6xi32>
  return %0 : tensor<3x6xi32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// error: is incompatible with
func.func @main(%x: tensor<?x?xi32>) -> tensor<6x2xf32> {
  %0 = tensor.bitcast %x : tensor<?x?xi32> to tensor<6x2xf32>
  return %0 : tensor<6x2xf32>
}

// -----
// input: dense<1> : tensor<2x6xi32>
// input: 2 : index
// verdict: inconclusive
func.func @main(%x: tensor<?x?xi32>, %n: index) -> tensor<?x?xi32> {
  %0 = tensor.insert_slice %x into %x[0, 0] [%n, %n] [1, 1] : tensor<?x?xi32> into tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// -----
// With no elements, a size can be any index at all.
// input: 9223372036854775807
// error: has a size that misfold cannot hold
func.func @main(%n: index) -> tensor<0x?xf32> {
  %0 = tensor.empty(%n) : tensor<0x?xf32>
  return %0 : tensor<0x?xf32>
}
// -----
// Only a size that is statically 1 may be left out, so as many elements in another shape do not fit.
// input: dense<1> : tensor<1x2xi32>
// input: dense<0> : tensor<2x2xi32>
// input: 2 : index
// input: 1 : index
// error: puts tensor<1x2xi32> in a slice of sizes [2, 1]
func.func @main(%part: tensor<?x?xi32>, %whole: tensor<2x2xi32>, %rows: index, %columns: index) -> tensor<2x2xi32> {
  %r = tensor.insert_slice %part into %whole[0, 0] [%rows, %columns] [1, 1] : tensor<?x?xi32> into tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
