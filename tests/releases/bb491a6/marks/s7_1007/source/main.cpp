int main() { oops }
