export * as FakeProvider from "./FakeProvider.js"
