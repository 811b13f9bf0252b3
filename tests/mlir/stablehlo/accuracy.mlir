// A stated tolerance replaces the usual one: it may be tighter.
// input: dense<1.0> : tensor<f32>
// latitude: relaxed
// observed: dense<0x402DF855> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.exponential"(%x) {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<1.0> : tensor<f32>
// latitude: relaxed
// observed: dense<0x402DF857> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.exponential"(%x) {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// The largest of the three counts, not their sum.
// input: dense<1.0> : tensor<f32>
// latitude: relaxed
// observed: dense<2.7206818284590453> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.exponential"(%x) {result_accuracy = #stablehlo.result_accuracy<atol = 2.0e-3, rtol = 1.0e-3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<1.0> : tensor<f32>
// latitude: relaxed
// observed: dense<2.721281828459045> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.exponential"(%x) {result_accuracy = #stablehlo.result_accuracy<atol = 2.0e-3, rtol = 1.0e-3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// The correctly rounded result is always permitted.
// input: dense<1.0> : tensor<f32>
// latitude: relaxed
// observed: dense<0x402DF854> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.exponential"(%x) {result_accuracy = #stablehlo.result_accuracy<rtol = 1.0e-12, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// An absolute tolerance holds at a zero too.
// input: dense<1.0> : tensor<f32>
// latitude: relaxed
// observed: dense<-1.0e-4> : tensor<f32>
// verdict: inconclusive
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.log"(%x) {result_accuracy = #stablehlo.result_accuracy<atol = 1.0e-3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// It loosens what IEEE fixes.
// input: dense<2.0> : tensor<f32>
// latitude: strict
// observed: dense<0x3FB50507> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.sqrt"(%x) {result_accuracy = #stablehlo.result_accuracy<ulps = 32, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// It replaces a device's accuracy.
// input: dense<1.5> : tensor<f32>
// latitude: tpu
// observed: dense<0x3ECF9983> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.log"(%x) {result_accuracy = #stablehlo.result_accuracy<ulps = 4, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<0.5> : tensor<f32>
// latitude: relaxed
// observed: dense<0x3F053F7F> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "mhlo.erf"(%x) {result_accuracy = #mhlo.result_accuracy<ulps = 1, mode = #mhlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// A TPU has a better exp for the mode HIGHEST.
// input: dense<1.0> : tensor<f32>
// latitude: tpu
// observed: dense<0x402DF890> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.exponential"(%x) {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<1.0> : tensor<f32>
// latitude: tpu
// observed: dense<0x402DF890> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.exponential"(%x) {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
