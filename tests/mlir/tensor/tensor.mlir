// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: 1 : index
// input: 2 : index
// expect: 6 : i32
// expect: dense<[[1, 2, 3], [4, 6, 6]]> : tensor<2x3xi32>
// expect: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[3, 2]> : tensor<2xindex>
// expect: dense<6> : tensor<2xi32>
func.func @main(%t: tensor<2x3xi32>, %one: index, %two: index)
    -> (i32, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2xindex>, tensor<?xi32>) {
  %e = tensor.extract %t[%one, %two] : tensor<2x3xi32>
  %u = tensor.insert %e into %t[%one, %one] : tensor<2x3xi32>
  %vague = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %d = tensor.dim %vague, %one : tensor<?x?xi32>
  %r = tensor.rank %t : tensor<2x3xi32>
  %both = tensor.from_elements %d, %r : tensor<2xindex>
  %s = tensor.splat %e[%two] : tensor<?xi32>
  return %e, %u, %t, %both, %s : i32, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2xindex>, tensor<?xi32>
}

// -----
// input: dense<[1, 2]> : tensor<2xi32>
// input: 2 : index
// error: has the index 2, which is out of range in dimension 0 of [2]
func.func @main(%t: tensor<2xi32>, %i: index) -> i32 {
  %e = tensor.extract %t[%i] : tensor<2xi32>
  return %e : i32
}

// -----
// input: 7 : i32
// input: 0 : index
// observed: dense<[7, 99]> : tensor<2xi32>
// verdict: agree
// sharpness: 0.5
func.func @main(%x: i32, %i: index) -> tensor<2xi32> {
  %t = tensor.empty() : tensor<2xi32>
  %u = tensor.insert %x into %t[%i] : tensor<2xi32>
  return %u : tensor<2xi32>
}

// -----
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: 1 : index
// expect: dense<[4, 6]> : tensor<2xi32>
// expect: dense<[[1, 4, 3], [4, 6, 6]]> : tensor<2x3xi32>
// expect: dense<[[1, 2]]> : tensor<1x2xi32>
func.func @main(%t: tensor<2x3xi32>, %i: index) -> (tensor<2xi32>, tensor<2x3xi32>, tensor<?x2xi32>) {
  %s = tensor.extract_slice %t[%i, 0] [1, 2] [1, 2] : tensor<2x3xi32> to tensor<2xi32>
  %u = tensor.insert_slice %s into %t[0, %i] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
  %d = tensor.extract_slice %t[0, 0] [%i, 2] [1, 1] : tensor<2x3xi32> to tensor<?x2xi32>
  return %s, %u, %d : tensor<2xi32>, tensor<2x3xi32>, tensor<?x2xi32>
}

// -----
// input: dense<[1, 2, 3]> : tensor<3xi32>
// input: 1 : index
// error: has a slice that is out of range in dimension 0
func.func @main(%t: tensor<3xi32>, %i: index) -> tensor<2xi32> {
  %s = tensor.extract_slice %t[%i] [2] [2] : tensor<3xi32> to tensor<2xi32>
  return %s : tensor<2xi32>
}

// -----
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<[3, 2]> : tensor<2xindex>
// expect: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// expect: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// expect: dense<[[1, 2, 1, 2], [3, 4, 3, 4], [5, 6, 5, 6]]> : tensor<3x4xi32>
func.func @main(%t: tensor<2x3xi32>, %sizes: tensor<2xindex>) -> (tensor<3x2xi32>, tensor<?x2xi32>, tensor<3x4xi32>) {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %new = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xi32> into tensor<3x2xi32>
  %vague = tensor.cast %flat : tensor<6xi32> to tensor<?xi32>
  %old = tensor.expand_shape %vague [[0, 1]] : tensor<?xi32> into tensor<?x2xi32>
  %r = tensor.reshape %t(%sizes) : (tensor<2x3xi32>, tensor<2xindex>) -> tensor<3x2xi32>
  %c = tensor.concat dim(1) %r, %new : (tensor<3x2xi32>, tensor<3x2xi32>) -> tensor<3x4xi32>
  return %new, %old, %c : tensor<3x2xi32>, tensor<?x2xi32>, tensor<3x4xi32>
}

// -----
// input: dense<[7, 8]> : tensor<2xindex>
// input: 2 : index
// input: dense<[1.0]> : tensor<1xf32>
// expect: dense<[0, 7, 8, 3, 4]> : tensor<5xindex>
// expect: dense<[[0, 1, 2], [0, 1, 2]]> : tensor<2x3xindex>
// expect: dense<[1065353216]> : tensor<1xui32>
func.func @main(%t: tensor<2xindex>, %n: index, %f: tensor<1xf32>) -> (tensor<?xindex>, tensor<?x3xindex>, tensor<1xui32>) {
  %p = tensor.pad %t nofold low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<?xindex>
  %g = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x3xindex>
  %b = tensor.bitcast %f : tensor<1xf32> to tensor<1xui32>
  return %p, %g, %b : tensor<?xindex>, tensor<?x3xindex>, tensor<1xui32>
}

// -----
// input: dense<[1, 2, 3]> : tensor<3xi32>
// error: casts tensor<3xi32> to tensor<2xi32>
func.func @main(%t: tensor<?xi32>) -> tensor<2xi32> {
  %c = tensor.cast %t : tensor<?xi32> to tensor<2xi32>
  return %c : tensor<2xi32>
}

// -----
// error: attribute 'reassociation' must group the operand's dimensions, in order
func.func @main(%t: tensor<2x3xi32>) -> tensor<6xi32> {
  %c = tensor.collapse_shape %t [[1, 0]] : tensor<2x3xi32> into tensor<6xi32>
  return %c : tensor<6xi32>
}
