// An ignored index reads zeros and writes nothing, even if its offset would lie inside.
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// expect: dense<[0, 40, 0, 20]> : tensor<4xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.GatherNd"(%x, %i) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// pipeline: tf-to-stablehlo
// lacks: "tf.
// expect: dense<[0, 40, 0, 20]> : tensor<4xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.GatherNd"(%x, %i) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// expect: dense<[[0, 50], [0, 2]]> : tensor<2x2xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x2xi32> {
  %s = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ScatterNd"(%i, %u, %s) {bad_indices_policy = "IGNORE"} : (tensor<4x2xi32>, tensor<4xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// expect: dense<[[10, 50], [30, 2]]> : tensor<2x2xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x2xi32> {
  %0 = "tf.TensorScatterUpdate"(%x, %i, %u) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>, tensor<4xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// pipeline: tf-to-stablehlo
// lacks: "tf.
// expect: dense<[[10, 50], [30, 2]]> : tensor<2x2xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x2xi32> {
  %0 = "tf.TensorScatterUpdate"(%x, %i, %u) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>, tensor<4xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// expect: dense<[[10, 70], [30, 42]]> : tensor<2x2xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x2xi32> {
  %0 = "tf.TensorScatterAdd"(%x, %i, %u) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>, tensor<4xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// expect: dense<[[10, -30], [30, 38]]> : tensor<2x2xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x2xi32> {
  %0 = "tf.TensorScatterSub"(%x, %i, %u) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>, tensor<4xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// expect: dense<[[10, 50], [30, 40]]> : tensor<2x2xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x2xi32> {
  %0 = "tf.TensorScatterMax"(%x, %i, %u) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>, tensor<4xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// expect: dense<[[10, 20], [30, 2]]> : tensor<2x2xi32>
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x2xi32> {
  %0 = "tf.TensorScatterMin"(%x, %i, %u) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>, tensor<4xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// pipeline: tfl-legalize-tf
// lacks: tfl.gather_nd
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.GatherNd"(%x, %i) {bad_indices_policy = "IGNORE"} : (tensor<2x2xi32>, tensor<4x2xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// error: has the index 2
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.GatherNd"(%x, %i) {bad_indices_policy = "ERROR"} : (tensor<2x2xi32>, tensor<4x2xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// error: has the index 2
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x2xi32> {
  %s = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ScatterNd"(%i, %u, %s) {bad_indices_policy = ""} : (tensor<4x2xi32>, tensor<4xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// input: dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
// input: dense<[[0, 2], [1, 1], [-1, 0], [0, 1]]> : tensor<4x2xi32>
// input: dense<[1, 2, 3, 50]> : tensor<4xi32>
// error: bad_indices_policy
func.func @main(%x: tensor<2x2xi32>, %i: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.GatherNd"(%x, %i) {bad_indices_policy = "CLAMP"} : (tensor<2x2xi32>, tensor<4x2xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
