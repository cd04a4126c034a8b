// Package localmodel tests the model client against llama.cpp and a small real model. Its tests have
// the build tag localmodel; "make test-model" installs what they need and runs them.
package localmodel
