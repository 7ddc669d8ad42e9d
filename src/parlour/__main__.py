from parlour import commands as main

if __name__ == "__main__":
    main()
