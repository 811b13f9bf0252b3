// The second example is two that are concatenated, of which the last counts.
// input: dense<["\0A@\0A\0D\0A\03ids\12\06\1A\04\0A\02\04\05\0A\0D\0A\01w\12\08\12\06\0A\04\00\00\00?\0A \0A\04tags\12\18\0A\16\0A\01x\0A\11longer than seven", "\0A\0E\0A\0C\0A\03ids\12\05\1A\03\0A\01\09\0A\0E\0A\0C\0A\03ids\12\05\1A\03\0A\01\06"]> : tensor<2x!tf_type.string>
// input: dense<7.0> : tensor<1xf32>
// expect: dense<[[0, 0], [0, 1], [1, 0]]> : tensor<3x2xi64>
// expect: dense<[4, 5, 6]> : tensor<3xi64>
// expect: dense<[2, 2]> : tensor<2xi64>
// expect: dense<[[0.5], [7.0]]> : tensor<2x1xf32>
// expect: dense<["x", "longer than seven"]> : tensor<2x!tf_type.string>
// expect: dense<[0, 2, 2]> : tensor<3xi32>
!s = tensor<1x!tf_type.string>
func.func @main(%x: tensor<2x!tf_type.string>, %default: tensor<?xf32>)
    -> (tensor<?x2xi64>, tensor<?xi64>, tensor<2xi64>, tensor<2x1xf32>, tensor<?x!tf_type.string>, tensor<3xi32>) {
  %names = "tf.Const"() {value = dense<> : tensor<0x!tf_type.string>} : () -> tensor<0x!tf_type.string>
  %sparse = "tf.Const"() {value = dense<"ids"> : !s} : () -> !s
  %dense = "tf.Const"() {value = dense<"w"> : !s} : () -> !s
  %ragged = "tf.Const"() {value = dense<"tags"> : !s} : () -> !s
  %r:6 = "tf.ParseExampleV2"(%x, %names, %sparse, %dense, %ragged, %default)
      {dense_shapes = [#tf_type.shape<1>], num_sparse = 1 : i64, resultSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1>}
      : (tensor<2x!tf_type.string>, tensor<0x!tf_type.string>, !s, !s, !s, tensor<?xf32>)
      -> (tensor<?x2xi64>, tensor<?xi64>, tensor<2xi64>, tensor<2x1xf32>, tensor<?x!tf_type.string>, tensor<3xi32>)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5
      : tensor<?x2xi64>, tensor<?xi64>, tensor<2xi64>, tensor<2x1xf32>, tensor<?x!tf_type.string>, tensor<3xi32>
}

// -----

// input: ["\0A\0C\0A\0A\0A\01k\12\05\1A\03\0A\01"]
// input: "k"
// error: cannot parse example 0
func.func @main(%x: tensor<1x!tf_type.string>, %key: tensor<!tf_type.string>) -> tensor<1xi64> {
  %names = "tf.Const"() {value = dense<> : tensor<0x!tf_type.string>} : () -> tensor<0x!tf_type.string>
  %none = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
  %r = "tf.ParseExample"(%x, %names, %key, %none)
      {dense_shapes = [#tf_type.shape<>], operandSegmentSizes = array<i32: 1, 1, 0, 1, 1>, resultSegmentSizes = array<i32: 0, 0, 0, 1>}
      : (tensor<1x!tf_type.string>, tensor<0x!tf_type.string>, tensor<!tf_type.string>, tensor<0xi64>) -> tensor<1xi64>
  return %r : tensor<1xi64>
}

// -----

// input: [""]
// input: "k"
// error: requires dense feature 0
func.func @main(%x: tensor<1x!tf_type.string>, %key: tensor<!tf_type.string>) -> tensor<1xi64> {
  %names = "tf.Const"() {value = dense<> : tensor<0x!tf_type.string>} : () -> tensor<0x!tf_type.string>
  %none = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
  %r = "tf.ParseExample"(%x, %names, %key, %none)
      {dense_shapes = [#tf_type.shape<>], operandSegmentSizes = array<i32: 1, 1, 0, 1, 1>, resultSegmentSizes = array<i32: 0, 0, 0, 1>}
      : (tensor<1x!tf_type.string>, tensor<0x!tf_type.string>, tensor<!tf_type.string>, tensor<0xi64>) -> tensor<1xi64>
  return %r : tensor<1xi64>
}

// -----

// input: ["\0A\0F\0A\0D\0A\01k\12\08\12\06\0A\04\00\00\80?"]
// input: "k"
// error: a feature of another type
func.func @main(%x: tensor<1x!tf_type.string>, %key: tensor<!tf_type.string>) -> tensor<1xi64> {
  %names = "tf.Const"() {value = dense<> : tensor<0x!tf_type.string>} : () -> tensor<0x!tf_type.string>
  %none = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
  %r = "tf.ParseExample"(%x, %names, %key, %none)
      {dense_shapes = [#tf_type.shape<>], operandSegmentSizes = array<i32: 1, 1, 0, 1, 1>, resultSegmentSizes = array<i32: 0, 0, 0, 1>}
      : (tensor<1x!tf_type.string>, tensor<0x!tf_type.string>, tensor<!tf_type.string>, tensor<0xi64>) -> tensor<1xi64>
  return %r : tensor<1xi64>
}

// -----

// input: ["\0A\0D\0A\0B\0A\01k\12\06\1A\04\0A\02\01\02"]
// input: "k"
// error: do not fit its shape
func.func @main(%x: tensor<1x!tf_type.string>, %key: tensor<!tf_type.string>) -> tensor<1xi64> {
  %names = "tf.Const"() {value = dense<> : tensor<0x!tf_type.string>} : () -> tensor<0x!tf_type.string>
  %none = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
  %r = "tf.ParseExample"(%x, %names, %key, %none)
      {dense_shapes = [#tf_type.shape<>], operandSegmentSizes = array<i32: 1, 1, 0, 1, 1>, resultSegmentSizes = array<i32: 0, 0, 0, 1>}
      : (tensor<1x!tf_type.string>, tensor<0x!tf_type.string>, tensor<!tf_type.string>, tensor<0xi64>) -> tensor<1xi64>
  return %r : tensor<1xi64>
}

// -----

// Zero bytes count, wherever they stand.
// input: ["a:b=c", "\00", "\C3\A9t\C3\A9\00"]
// expect: dense<[5, 1, 4]> : tensor<3xi32>
// expect: dense<"A:B=C, \00, \C3\A9T\C3\A9\00"> : tensor<!tf_type.string>
!v = tensor<3x!tf_type.string>
func.func @main(%x: !v) -> (tensor<3xi32>, tensor<!tf_type.string>) {
  %n = "tf.StringLength"(%x) {unit = "UTF8_CHAR"} : (!v) -> tensor<3xi32>
  %upper = "tf.StringUpper"(%x) : (!v) -> !v
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %all = "tf.ReduceJoin"(%upper, %axis) {separator = ", "} : (!v, tensor<i32>) -> tensor<!tf_type.string>
  return %n, %all : tensor<3xi32>, tensor<!tf_type.string>
}

// -----

// Joining does not commute, and AddV2 takes no strings.
// input: "x"
// pipeline: canonicalize
// lacks: AddV2
// expect: dense<"-x"> : tensor<!tf_type.string>
!s = tensor<!tf_type.string>
func.func @main(%x: !s) -> !s {
  %dash = "tf.Const"() {value = dense<"-"> : !s} : () -> !s
  %r = "tf.Add"(%dash, %x) : (!s, !s) -> !s
  return %r : !s
}

// -----

// input: "x"
// error: unsupported
!s = tensor<!tf_type.string>
func.func @main(%x: !s) -> !s {
  %r = "tf.Mul"(%x, %x) : (!s, !s) -> !s
  return %r : !s
}

// -----

// input: "12a"
// error: finds no number
func.func @main(%x: tensor<!tf_type.string>) -> tensor<i32> {
  %r = "tf.StringToNumber"(%x) : (tensor<!tf_type.string>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// input: ["a", "b"]
// error: does not compute on
!s = tensor<2x!tf_type.string>
func.func @main(%x: !s) -> tensor<!tf_type.string> {
  %r = stablehlo.dot %x, %x : (!s, !s) -> tensor<!tf_type.string>
  return %r : tensor<!tf_type.string>
}

// -----

// input: "a"
// error: does not compute on
!s = tensor<!tf_type.string>
func.func @main(%x: !s) -> tensor<i1> {
  %r = stablehlo.compare LT, %x, %x : (!s, !s) -> tensor<i1>
  return %r : tensor<i1>
}
