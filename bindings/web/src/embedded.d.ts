// vantage.wasm in base64, which the build writes. Inside the JavaScript, it needs no await and no bundler's help.
declare const embedded: string;
export default embedded;
